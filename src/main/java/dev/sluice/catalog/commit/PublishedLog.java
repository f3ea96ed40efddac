package dev.sluice.catalog.commit;

import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableState;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The port through which the commit path sees a managed table's published log. */
public interface PublishedLog {
    /**
     * Fails, and marks the table, if an update with this commit or with none finds {@link StorageAhead storage ahead}. False
     * if the file that it found is a rival's, ratified since the table was read: the caller must then read the table again.
     */
    boolean requireNotAhead(TableState table, @Nullable StagedCommit commit);

    /** As much of a writer's report as storage bears out: every version up to the result is published. Fails on any other file. */
    long confirm(TableState table, long reported);

    /** Publishes what it can of the backlog, and returns the version that the log then reaches. Never fails. */
    long publishBacklog(TableState table);

    /** Whether this staged file is what was published as its version; nothing if storage cannot tell. */
    Optional<Boolean> holds(TableState table, StagedCommit commit);
}
