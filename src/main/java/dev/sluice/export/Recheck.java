package dev.sluice.export;

import java.util.Optional;

/**
 * The request, after a recovery, to rid an export of commits that its table no longer has.
 *
 * @param agreedVersion the table's versions up to this one are as they always were
 */
record Recheck(long agreedVersion) {
    private static final String PREFIX = "recheck after ";

    static Optional<Recheck> in(String payload) {
        return payload.startsWith(PREFIX)
                ? Optional.of(new Recheck(Long.parseLong(payload.substring(PREFIX.length()))))
                : Optional.empty();
    }

    String payload() {
        return PREFIX + agreedVersion;
    }
}
