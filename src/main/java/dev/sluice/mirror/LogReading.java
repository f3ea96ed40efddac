package dev.sluice.mirror;

import dev.sluice.catalog.Redaction;
import org.jspecify.annotations.Nullable;

/**
 * The result of the last read of an external table's log.
 *
 * @param readAt epoch milliseconds
 * @param version the log's latest version, unless there is a problem
 * @param fingerprint the size and time of that version's commit file, to detect that it was replaced
 * @param problem why the log could not be read
 */
public record LogReading(
        long readAt,
        @Nullable Long version,
        @Nullable String fingerprint,
        @Nullable String problem) {

    LogReading redacted(Redaction redaction) {
        return problem == null ? this : new LogReading(readAt, version, fingerprint, redaction.message(problem));
    }
}
