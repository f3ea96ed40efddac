package dev.sluice.hooks.http;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** The answer to a {@link Call}. */
@SuppressWarnings("ArrayRecordComponent")
public record Reply(int status, Map<String, List<String>> headers, byte[] body) {
    private static final int MAX_EXCERPT_LENGTH = 1000;

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    public String text() {
        return new String(body, StandardCharsets.UTF_8);
    }

    /** The status and the start of the body. */
    @Override
    public String toString() {
        String text = text().strip();
        String excerpt = text.length() > MAX_EXCERPT_LENGTH ? text.substring(0, MAX_EXCERPT_LENGTH) + "..." : text;
        return status
                + (status / 100 == 3 ? " (hooks follow no redirect)" : "")
                + (excerpt.isEmpty() ? "" : ": " + excerpt);
    }
}
