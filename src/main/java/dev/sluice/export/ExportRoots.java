package dev.sluice.export;

import dev.sluice.catalog.CatalogSettings;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** The only places outside a table's own folder that an export or a hook may write to. */
@Startup
@Singleton
final class ExportRoots {
    private final List<Location> roots;
    private final Location managedArea;
    private final ObjectStores stores;

    ExportRoots(ExportSettings settings, CatalogSettings catalog, ObjectStores stores) {
        this.roots = settings.roots().orElse(List.of()).stream()
                .map(String::strip)
                .map(Location::parseRoot)
                .toList();
        this.managedArea = TableLayout.managedArea(catalog.defaultStorageRoot());
        this.stores = stores;
    }

    ObjectStore open(Export.Plan plan) {
        return plan.beside() ? stores.openManaged(plan.location()) : open(plan.location());
    }

    /** Opened at the root, so that no symbolic link between it and the location is followed. */
    ObjectStore open(Location location) {
        if (managedArea.overlaps(location)) {
            throw CatalogException.invalid("The location " + Text.quote(location)
                    + " overlaps the storage of managed tables. Choose one outside it.");
        }
        return stores.open(rootOf(location)
                .orElseThrow(() -> CatalogException.invalid("The location " + Text.quote(location)
                        + " is not below an export root. The operator lists those in SLUICE_EXPORTS_ROOTS.")));
    }

    boolean allows(Export.Plan plan) {
        return plan.beside() || (rootOf(plan.location()).isPresent() && !managedArea.overlaps(plan.location()));
    }

    /** The reason, if this replica's settings do not let it write the export. */
    Optional<String> missingSetting(Export.Plan plan) {
        return allows(plan)
                ? stores.missingSetting(plan.location())
                : Optional.of("The location " + Text.quote(plan.location())
                        + " is not below an export root of this server (SLUICE_EXPORTS_ROOTS).");
    }

    private Optional<Location> rootOf(Location location) {
        return roots.stream()
                .filter(root -> root.contains(location) && !root.equals(location))
                .findFirst();
    }
}
