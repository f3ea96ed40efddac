package dev.sluice.export;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction.UseExportRoot;
import dev.sluice.access.Target;
import dev.sluice.catalog.LocationRegistry;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;

/** Exports and hooks use the server's own access to storage, which must not take a caller past an external location's grants. */
@Singleton
final class ExportAccess {
    private final Gate gate;
    private final LocationRegistry locations;

    ExportAccess(Gate gate, LocationRegistry locations) {
        this.gate = gate;
        this.locations = locations;
    }

    void require(Caller caller, Location location, StorageOperation operation) {
        Permit<UseExportRoot> permit = gate.admit(caller, new UseExportRoot(new Target.CoverOf(location), operation));
        // Removing an export, like a hook's recursive delete, takes everything below it.
        if (locations.anyBelow(permit)) {
            throw CatalogException.invalid(
                    "The location " + Text.quote(location) + " lies above an external location. Choose another.");
        }
    }
}
