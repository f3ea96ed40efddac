package dev.sluice.catalog.table;

import dev.sluice.model.Location;
import dev.sluice.model.TableState;

/** The port that writes marker files beside managed tables, which a purge checks before it deletes a folder. */
public interface ManagedFolders {
    /** Readies the storage for a new staging table. Fails with {@code UNAVAILABLE} if it is not mounted. */
    void prepare(Location table);

    /** Records that a table has just been created or restored. If that cannot be done now, it is done later. */
    void markInUse(TableState table);
}
