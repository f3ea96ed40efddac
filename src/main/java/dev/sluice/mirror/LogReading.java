package dev.sluice.mirror;

import org.jspecify.annotations.Nullable;

/**
 * The last look at an external table's log.
 *
 * @param readAt epoch milliseconds
 * @param version the log's latest version, unless there is a problem
 * @param fingerprint tells that version's commit file from one that has replaced it
 * @param problem why the log could not be read
 */
public record LogReading(
        long readAt,
        @Nullable Long version,
        @Nullable String fingerprint,
        @Nullable String problem) {}
