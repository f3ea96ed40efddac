package dev.sluice.catalog.commit;

import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableState;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The port through which the commit path sees a managed table's published log. */
public interface PublishedLog {
    /**
     * Looks for a published version that the database does not know. If there is one, marks the table in {@link StorageAhead}
     * and fails. Returns false if another writer has ratified that version since the table was read: read it again.
     */
    boolean requireNotAhead(TableState table, @Nullable StagedCommit commit);

    /** The highest version up to {@code reported} that is really published. Fails if a published file is not the ratified one. */
    long confirm(TableState table, long reported);

    /** Publishes what it can of the backlog, and returns the version that the log then reaches. Never fails. */
    long publishBacklog(TableState table);

    /** Whether the published file of the commit's version is this commit. Empty if storage cannot tell. */
    Optional<Boolean> holds(TableState table, StagedCommit commit);
}
