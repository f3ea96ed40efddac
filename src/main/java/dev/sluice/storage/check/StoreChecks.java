package dev.sluice.storage.check;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction.CheckStore;
import dev.sluice.catalog.CatalogSettings;
import dev.sluice.catalog.location.Credentials;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.io.File;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Authorizes the check of a store, and chooses its folder. */
@Singleton
public record StoreChecks(
        Gate gate, ObjectStores stores, Credentials credentials, CatalogSettings settings, Limits limits) {
    /** Without a URL, checks the place of managed tables. */
    public StoreReport check(Caller caller, @Nullable Location given) {
        Location root = settings.defaultStorageRoot();
        Location managed = TableLayout.managedArea(root);
        // On disk, anything in the managed area would make an unmounted one look mounted.
        Location url = Objects.requireNonNullElse(given, root.isLocal() ? root : managed);
        Permit<CheckStore> permit = gate.admit(caller, new CheckStore(url));
        limits.check(url);
        stores.missingSetting(url).ifPresent(missing -> {
            throw CatalogException.invalid(missing);
        });
        // A write would create the folder, and so hide that it is misspelt.
        if (given != null && url.isLocal() && !new File("/" + url.key()).isDirectory()) {
            throw CatalogException.invalid("There is no folder " + Text.quote(url) + " on the server's disk.");
        }
        StoreTrial trial = new StoreTrial(
                stores.kindOf(url),
                url.child("_sluice-check-" + UUID.randomUUID()),
                (folder, operation, asManagedTable) -> credentials.forCheck(permit, folder, operation, asManagedTable));
        return new StoreReport(url, trial.run(!managed.contains(url)));
    }
}
