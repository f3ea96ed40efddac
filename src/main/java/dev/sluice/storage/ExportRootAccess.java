package dev.sluice.storage;

import dev.sluice.access.Caller;
import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import java.util.List;

/** Lets hooks read and write loose objects below the export roots. */
public interface ExportRootAccess {
    /** Fails unless every caller may use the location, and it overlaps no table and no export. */
    ObjectStore open(List<Caller> callers, Location location, StorageOperation operation);
}
