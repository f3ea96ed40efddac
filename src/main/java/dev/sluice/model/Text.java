package dev.sluice.model;

import java.nio.charset.StandardCharsets;

/** Quotes, compares and checks text that comes from users. */
public final class Text {
    private static final int MAX_QUOTE_LENGTH = 300;

    private Text() {}

    /** The text as it may appear in a message or a log: quoted, on one line, and of bounded length. */
    public static String quote(Object value) {
        return quote(value, MAX_QUOTE_LENGTH);
    }

    public static String quote(Object value, int maxLength) {
        String text = value.toString();
        StringBuilder quoted = new StringBuilder("'");
        text.codePoints().limit(maxLength).forEach(character -> {
            if (Character.isISOControl(character) || isLoneSurrogate(character)) {
                quoted.append(String.format("\\u%04x", character));
            } else {
                quoted.appendCodePoint(character);
            }
        });
        return quoted.append(text.codePointCount(0, text.length()) > maxLength ? "...'" : "'")
                .toString();
    }

    /** Case-folds a name for comparison. Upper-casing first makes both lower-case Greek sigmas equal. */
    public static String fold(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); ) {
            int character = text.codePointAt(index);
            folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(character)));
            index += Character.charCount(character);
        }
        return folded.toString();
    }

    /** False for a NUL or half a surrogate pair, which neither PostgreSQL nor UTF-8 can hold. */
    public static boolean isStorable(String text) {
        for (int index = 0; index < text.length(); ) {
            int character = text.codePointAt(index);
            if (character == 0 || isLoneSurrogate(character)) {
                return false;
            }
            index += Character.charCount(character);
        }
        return true;
    }

    /** The text as a record of it can be stored: cut to this many characters, with U+FFFD for what is not storable. */
    public static String storable(String text, int maxLength) {
        return text.codePoints()
                .limit(maxLength)
                .map(character -> character == 0 || isLoneSurrogate(character) ? 0xFFFD : character)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    public static int utf8Length(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    private static boolean isLoneSurrogate(int character) {
        return character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE;
    }
}
