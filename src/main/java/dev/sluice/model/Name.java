package dev.sluice.model;

import java.util.Optional;

/** The name of a catalog, schema or table. It is case-preserving and case-insensitive. */
public record Name(String text) {
    private static final int MAX_LENGTH = 255;

    public Name {
        Optional<String> fault = fault(text);
        if (fault.isPresent()) {
            throw CatalogException.invalid("The name " + Text.quote(text) + " " + fault.get() + ".");
        }
    }

    /** The key under which to look a name up. An invalid name gets a key that matches nothing. */
    public static String lookupKey(String text) {
        return fault(text).isPresent() ? "" : Text.fold(text);
    }

    public String key() {
        return Text.fold(text);
    }

    private static Optional<String> fault(String text) {
        if (text.isEmpty() || text.codePointCount(0, text.length()) > MAX_LENGTH) {
            return Optional.of("must have 1 to " + MAX_LENGTH + " characters");
        }
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character == '.'
                    || character == '/'
                    || Character.isSpaceChar(character)
                    || Character.isISOControl(character)) {
                return Optional.of("must not contain a dot, a slash, a space or a control character");
            }
        }
        return Text.isStorable(text) ? Optional.empty() : Optional.of("is not valid Unicode");
    }

    @Override
    public String toString() {
        return text;
    }
}
