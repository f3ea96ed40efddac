package dev.sluice.maintenance.run;

import dev.sluice.catalog.Redaction;
import dev.sluice.model.Stamp;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A run as the catalog records it. Times are the database's, in epoch milliseconds.
 *
 * @param position its place among all runs
 * @param error why it failed, or while it is running, why its last attempt did
 */
public record Run(
        UUID id,
        long position,
        UUID tableId,
        RunRequest request,
        Stamp created,
        State state,
        RunReport report,
        @Nullable String error,
        @Nullable Long startedAt,
        @Nullable Long finishedAt) {
    public enum State {
        QUEUED,
        RUNNING,
        SUCCEEDED,
        FAILED
    }

    public boolean isFinished() {
        return finishedAt != null;
    }

    public Run redacted(Redaction redaction) {
        return new Run(
                id,
                position,
                tableId,
                request,
                created,
                state,
                redaction.applies() ? report.withoutPaths() : report,
                error == null ? null : redaction.message(error),
                startedAt,
                finishedAt);
    }
}
