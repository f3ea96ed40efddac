package dev.sluice.export;

import dev.sluice.catalog.Redaction;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.Stamp;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An export as the catalog records it.
 *
 * @param revision incremented by every change; a worker stores its cursor by compare-and-swap on it
 */
public record Export(
        UUID id, UUID tableId, Name name, Plan plan, Stamp created, Cursor cursor, boolean removing, long revision) {
    /** The settings fixed at creation. {@code beside} means the default location, in the table's parent folder. */
    public record Plan(
            ExportFormat format,
            Location location,
            boolean beside,
            @Nullable Long pinnedVersion) {}

    public enum State {
        STARTING,
        CURRENT,
        LAGGING,
        PINNED,
        /** The last attempt failed, perhaps only temporarily. */
        FAILING,
        /** Exporting the next version would give readers wrong rows. */
        STOPPED,
        REMOVING
    }

    public State state(long tableVersion) {
        Cursor.Failure failure = cursor.failure();
        if (removing) {
            return State.REMOVING;
        }
        if (failure != null) {
            return failure.stopped() ? State.STOPPED : State.FAILING;
        }
        if (cursor.version() == null) {
            return State.STARTING;
        }
        if (plan.pinnedVersion() != null) {
            return State.PINNED;
        }
        return lag(tableVersion) == 0 ? State.CURRENT : State.LAGGING;
    }

    /** How many versions are still to be exported. */
    public long lag(long tableVersion) {
        return Math.max(0, target(tableVersion) - cursor.next() + 1);
    }

    public long target(long tableVersion) {
        return Objects.requireNonNullElse(plan.pinnedVersion(), tableVersion);
    }

    Export at(Cursor moved) {
        return new Export(id, tableId, name, plan, created, moved, removing, revision + 1);
    }

    Export redacted(Redaction redaction) {
        return new Export(id, tableId, name, plan, created, cursor.redacted(redaction), removing, revision);
    }
}
