package dev.sluice.catalog;

import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableState;
import java.util.Optional;

/** The port through which the commit path sees a managed table's published log. */
public interface PublishedLog {
    /** As much of a writer's report as storage bears out: every version up to the result is published. */
    long confirm(TableState table, long reported);

    /** Publishes what it can of the backlog, and returns the version that the log then reaches. Never fails. */
    long relieve(TableState table);

    /** Whether this staged file is what was published as its version; nothing if storage cannot tell. */
    Optional<Boolean> holds(TableState table, StagedCommit commit);
}
