package dev.sluice.export;

import java.util.Optional;

/**
 * A request, after a recovery, to remove from an export the commits that its table no longer has.
 *
 * @param agreedVersion the last version that the recovery left unchanged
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
