package dev.sluice.hooks.file;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.sluice.model.Text;

/** A case-insensitive pattern for a whole name: {@code *}, {@code ?}, {@code [a-z]}, {@code [!a-z]}, backslash escapes. */
public record Glob(Pattern pattern) {
    private static final int MAX_LENGTH = 255;
    private static final Pattern ESCAPE_OR_SET = Pattern.compile("\\\\.|\\[(\\\\.|[^\\]])*\\]");
    /** Alternatives and negation, as other tools write them. */
    private static final Pattern FOREIGN_SYNTAX = Pattern.compile("[,|{}]|^[!^]");

    static Glob parse(YamlValue value) {
        String glob = Text.fold(value.text());
        String shown = "has the glob " + Text.quote(value.text());
        // Such a filter would silently switch its hooks off.
        if (glob.isEmpty()
                || glob.length() > MAX_LENGTH
                || glob.chars().anyMatch(c -> c == '.' || c == '/' || Character.isSpaceChar(c))) {
            throw value.invalid(
                    shown + ", which no name can match: a name has 1 to 255 characters, and no dot, slash or space");
        }
        if (FOREIGN_SYNTAX.matcher(ESCAPE_OR_SET.matcher(glob).replaceAll("_")).find()) {
            throw value.invalid(shown + ", but a glob has no alternatives and no negation. List several globs,"
                    + " or put a backslash before a character that is part of the name");
        }
        try {
            return new Glob(Pattern.compile(translate(glob)));
        } catch (PatternSyntaxException e) {
            throw value.invalid(shown + ", which is not valid: " + e.getDescription());
        }
    }

    boolean matches(String name) {
        return pattern.matches(Text.fold(name));
    }

    private static String translate(String glob) {
        StringBuilder regex = new StringBuilder();
        int[] characters = glob.codePoints().toArray();
        int setStart = -1;
        for (int index = 0; index < characters.length; index++) {
            int character = characters[index];
            boolean inSet = setStart >= 0;
            if (character == '\\') {
                regex.append(++index < characters.length ? literal(characters[index]) : "\\");
            } else if (!inSet && (character == '*' || character == '?')) {
                regex.append(character == '*' ? ".*" : ".");
            } else if (character == (inSet ? ']' : '[')) {
                regex.appendCodePoint(character);
                setStart = inSet ? -1 : index + 1;
            } else if (index == setStart && (character == '!' || character == '^')) {
                regex.append('^');
            } else {
                regex.append(inSet && character == '-' ? "-" : literal(character));
            }
        }
        return regex.toString();
    }

    private static String literal(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
