package dev.sluice.catalog.commit;

import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.TableState;
import java.time.Duration;
import java.util.Optional;

/**
 * The port that guards commits to a table that was adopted a short while ago. Spark checks that a version is free and then
 * writes it, so a job that stalls in between can replace the adoption's commit, and open the log to writers by path again.
 */
public interface RecentAdoptions {
    /** Fails if the table's adoption is no longer in its log. */
    void requireIntact(TableState table);

    /** Fails while the clean-up could delete the files of such a job, or the log that its write follows. */
    void requireSafeToDelete(TableState table, MaintenanceOperation operation, Duration retention);

    /** In epoch milliseconds. Nothing once no such job can commit. */
    Optional<Long> vacuumRefusedUntil(TableState table);

    /**
     * Call this before acknowledging a ratified commit. If the adoption could still be replaced, it publishes the backlog and
     * returns true. Fails with {@code COMMIT_STATE_UNKNOWN} unless no writer by path can take those versions any more.
     */
    boolean publishIfExposed(TableState table);
}
