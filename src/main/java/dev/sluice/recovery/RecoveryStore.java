package dev.sluice.recovery;

import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.UpkeepAction.Recover;
import dev.sluice.access.UpkeepAction.RecoverTable;
import dev.sluice.access.UpkeepAction.RegisterRecoveredTable;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The port for a recovery's reads and writes. A method that returns false lost a race, and has changed nothing. */
public interface RecoveryStore {
    /** Up to {@code limit} managed tables of any status, in the order of their ids. */
    List<TableId> managedTables(Permit<Recover> permit, @Nullable UUID afterId, int limit);

    /** The table with this id, whatever its status. */
    Optional<TableId> find(Permit<Recover> permit, UUID tableId);

    /** The storage roots of all catalogs and schemas. */
    List<Location> storageRoots(Permit<Recover> permit);

    /** Whether a table, an export, a storage root or an external location conflicts with a managed table in this folder. */
    boolean isOccupied(Permit<Recover> permit, Location folder);

    /**
     * Stores the table's new state with the tasks, clears its storage-ahead mark and deletes the commit records after
     * {@code keptVersion}. The revision and the etag take values that the table cannot have had before the database was
     * restored.
     */
    boolean rollForward(Permit<RecoverTable> permit, TableState after, long keptVersion, List<Task> tasks);

    /** Like {@link #rollForward}, for a table that is not active or has no row. Activates it, and cancels its purge. */
    boolean register(
            Permit<RegisterRecoveredTable> permit, @Nullable TableState before, TableState after, long keptVersion);

    static CatalogException occupied(Location folder) {
        return CatalogException.invalid(
                "The table's folder " + Text.quote(folder)
                        + " overlaps a table, an export, a storage root or an external location. Remove that from the catalog first.");
    }
}
