package dev.sluice.catalog.location;

import dev.sluice.access.Permit;
import dev.sluice.access.Securable.Kind;
import dev.sluice.catalog.CatalogSettings;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.upgrade.Upgrades;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.Namespace;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableStorage;
import dev.sluice.model.Text;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Decides where, and under which contract, a new managed table is stored. */
@Startup
@Singleton
public final class ManagedStorage {
    private final DeltaBackend backend;
    private final Upgrades upgrades;
    private final IdentityTypes identities;
    private final Location defaultRoot;

    ManagedStorage(DeltaBackend backend, Upgrades upgrades, IdentityTypes identities, CatalogSettings settings) {
        this.identities = identities;
        this.upgrades = upgrades;
        this.backend = backend;
        this.defaultRoot = settings.defaultStorageRoot();
    }

    public TableStorage allocate(Permit<?> permit, UUID tableId) {
        List<Namespace> nearestFirst =
                List.of(backend.describe(permit, Kind.SCHEMA), backend.describe(permit, Kind.CATALOG));
        Location root = nearestFirst.stream()
                .flatMap(namespace -> Stream.ofNullable(namespace.storageRoot()))
                .findFirst()
                .orElse(defaultRoot);
        // A server that knows no identity of a cloud cannot verify or publish a commit there.
        identities
                .reaching(root)
                .filter(type -> type.since() > Upgrades.RELEASE_0_1)
                .ifPresent(type -> upgrades.require(type.since(), "Managed storage at " + root.scheme() + "://"));
        ManagedContract contract = nearestFirst.stream()
                .flatMap(namespace -> Stream.ofNullable(namespace.properties().get(ManagedContract.PROFILE)))
                .findFirst()
                .map(this::contractOf)
                .orElse(ManagedContract.STANDARD);
        return TableStorage.managed(TableLayout.managedTable(root, tableId), contract);
    }

    /** Fails on an unknown profile, and on one that a running server might not know. */
    public ManagedContract contractOf(String profile) {
        ManagedContract contract = ManagedContract.ofProfile(profile);
        if (contract == ManagedContract.ICEBERG) {
            upgrades.require(Upgrades.RELEASE_0_2, "The table profile iceberg");
        }
        return contract;
    }

    /** The backend checks the storage roots of catalogs and schemas, but does not know the default root, which is a setting. */
    public void requireOutsideDefaultRoot(Location location) {
        if (TableLayout.managedArea(defaultRoot).overlaps(location)) {
            throw CatalogException.invalid("The location " + Text.quote(location)
                    + " overlaps the storage of managed tables. Choose one outside it.");
        }
    }

    /** An external location may contain the default root's folder of managed tables, but must not lie inside it. */
    void requireNotInsideDefaultRoot(Location location) {
        if (TableLayout.managedArea(defaultRoot).contains(location)) {
            throw CatalogException.invalid("The location " + Text.quote(location)
                    + " lies inside the storage of managed tables. Choose one outside it.");
        }
    }

    /** A storage root may equal the default root. Any other must keep its managed tables apart from the default root's. */
    public void requireUsableRoot(Location root) {
        if (!root.equals(defaultRoot)) {
            requireOutsideDefaultRoot(TableLayout.managedArea(root));
        }
    }
}
