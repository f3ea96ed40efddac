package dev.sluice.catalog;

import dev.sluice.access.Caller;
import dev.sluice.access.Scope;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A change to a table that is about to be stored.
 *
 * @param scope the caller and the table's catalog and schema
 * @param before absent for a create
 * @param after absent for a drop
 * @param commit absent unless an update ratifies one
 */
public record TableEvent(
        Kind kind,
        Caller caller,
        Scope scope,
        @Nullable TableState before,
        @Nullable TableState after,
        @Nullable StagedCommit commit) {
    public enum Kind {
        CREATE,
        UPDATE,
        RENAME,
        DROP
    }

    /** The table's last known state. */
    public TableState table() {
        return after != null ? after : Objects.requireNonNull(before);
    }
}
