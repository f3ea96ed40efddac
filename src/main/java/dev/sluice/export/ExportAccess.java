package dev.sluice.export;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction.UseExportRoot;
import dev.sluice.access.Target;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.location.LocationRegistry;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.Text;
import dev.sluice.storage.ExportRootAccess;
import dev.sluice.storage.ObjectStore;
import jakarta.inject.Singleton;
import java.util.List;

/** Exports and hooks use the server's storage access, so this checks the caller's grants on external locations. */
@Singleton
record ExportAccess(Gate gate, DeltaBackend backend, LocationRegistry locations, ExportRoots roots)
        implements ExportRootAccess {
    @Override
    public ObjectStore open(List<Caller> callers, Location location, StorageOperation operation) {
        ObjectStore store = roots.open(location);
        List<Permit<UseExportRoot>> permits = callers.stream()
                .map(caller -> require(caller, location, operation))
                .toList();
        if (backend.isOccupied(permits.get(0), location)) {
            throw CatalogException.invalid(
                    Text.quote(location) + " overlaps a table or an export, which a hook cannot reach as objects");
        }
        return store;
    }

    Permit<UseExportRoot> require(Caller caller, Location location, StorageOperation operation) {
        Permit<UseExportRoot> permit = gate.admit(caller, new UseExportRoot(new Target.CoverOf(location), operation));
        // Removing an export, like a hook's recursive delete, deletes everything below the location.
        if (locations.anyBelow(permit)) {
            throw CatalogException.invalid(
                    "The location " + Text.quote(location) + " lies above an external location. Choose another.");
        }
        return permit;
    }
}
