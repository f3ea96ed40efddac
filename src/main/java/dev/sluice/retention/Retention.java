package dev.sluice.retention;

import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.Permit;
import dev.sluice.access.UpkeepAction.ListDroppedTables;
import dev.sluice.access.UpkeepAction.ReceiveTable;
import dev.sluice.access.UpkeepAction.RestoreTable;
import dev.sluice.catalog.Listed;
import dev.sluice.model.Location;
import dev.sluice.model.Stamp;
import dev.sluice.model.Task;
import dev.sluice.tasks.DatabaseClock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The port that stores dropped tables and old commit records. Times are epoch milliseconds, by the {@link DatabaseClock}. */
public interface Retention {
    /** A place in the listing of dropped tables, which runs from the latest drop back. */
    record Position(long droppedAt, UUID tableId) {
        public static final Position START = new Position(Long.MAX_VALUE, new UUID(0, 0));

        /** The inverse of {@link #toString}. Fails with an IllegalArgumentException. */
        public static Position parse(String key) {
            int space = key.indexOf(' ');
            return new Position(
                    Long.parseLong(key.substring(0, Math.max(space, 0))), UUID.fromString(key.substring(space + 1)));
        }

        @Override
        public String toString() {
            return droppedAt + " " + tableId;
        }
    }

    /** The name is the one that the table had when it was dropped. */
    record Drop(UUID tableId, String fullName, Stamp stamp) {
        public Position position() {
            return new Position(stamp.at(), tableId);
        }
    }

    /** There may be fewer than the limit although more follow, but not none. */
    List<Listed<Drop>> dropped(Permit<ListDroppedTables> permit, Position after, int limit);

    /** The full name that a dropped or purging table last had. Nothing for any other. */
    Optional<String> droppedName(Permit<?> permit);

    /** Makes the table active under the destination's name. False if it has changed since the permit was issued. */
    boolean restore(Permit<RestoreTable> permit, Permit<ReceiveTable> destination, Stamp stamp, List<Task> tasks);

    /** Irreversibly moves expired tables to {@link TableStatus#PURGING}, and queues the task for each. */
    void beginPurges(long droppedBefore, long stagedBefore, Task purge, int limit);

    /** Deletes the records of a table whose files are gone. */
    void forget(Permit<DeleteTable> permit);

    /** Deletes records of published commits. Returns how many. */
    int pruneCommits(long ratifiedBefore, int limit);

    /** Whether any table below the folder got past staging, so that the folder cannot be empty. */
    boolean hasCreatedTablesIn(Location folder);

    /** Queues the task once for each table that was created or restored at least this long ago, and is not yet marked. */
    void queuePendingMarks(Duration age, Task mark, int limit);

    /** Notes that the table's folder holds a mark of this revision. */
    void marked(UUID tableId, long revision);
}
