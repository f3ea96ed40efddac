package dev.sluice.model;

import java.util.UUID;
import java.util.regex.Pattern;

/** Parses ids strictly: {@link UUID#fromString} also accepts the likes of {@code 1-2-3-4-5}. */
public final class Ids {
    static final String UUID_PATTERN = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";
    private static final Pattern UUID_TEXT = Pattern.compile(UUID_PATTERN);

    private Ids() {}

    public static UUID parse(String field, String text) {
        if (!UUID_TEXT.matcher(text).matches()) {
            throw CatalogException.invalid(field + " must be a UUID, but is " + Text.quote(text) + ".");
        }
        return UUID.fromString(text);
    }
}
