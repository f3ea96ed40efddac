package dev.sluice.storage.azure;

import static dev.sluice.storage.azure.BlobNames.unambiguous;

import dev.sluice.catalog.CatalogSettings;
import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.catalog.location.StorageAccess;
import dev.sluice.model.IcebergConfig;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StorePermission;
import dev.sluice.storage.cloud.CloudKind;
import dev.sluice.storage.cloud.Leases.Lease;
import dev.sluice.storage.cloud.Route;
import dev.sluice.storage.cloud.Router;
import io.quarkus.runtime.Startup;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The store of {@code abfss://} locations. It vends user-delegation SAS that reach one directory. */
@Startup
@Singleton
@Priority(CloudKind.PRIORITY)
final class AzureKind extends CloudKind<ConfiguredAzure> {
    static final String SCHEME = "abfss";

    private static final String SAS = "azure.sas-token";

    private final Signatures signatures;

    @Inject
    AzureKind(AzureSettings settings, CatalogSettings catalog, CoveringIdentities covers, Clock clock) {
        this(new Router<>(ConfiguredAzure.all(settings), catalog.defaultStorageRoot(), covers), clock);
    }

    AzureKind(Router<ConfiguredAzure> router, Clock clock) {
        super(router);
        this.signatures = new Signatures(clock);
    }

    @Override
    public String scheme() {
        return SCHEME;
    }

    @Override
    protected ObjectStore open(Route<ConfiguredAzure> route, Location root) {
        return new BlobStore(
                unambiguous(root),
                route.store(),
                route.store().clientsOf(route.identity()).container());
    }

    @Override
    public Optional<ObjectStore> openWith(StorageCredential credential, Location root) {
        ConfiguredAzure store = router.storeOf(root);
        Clients clients =
                store.clientsOf(router.forCaller(credential.location()).identity());
        return Optional.of(new BlobStore(root, store, clients.containerWith(credential.secret(SAS))));
    }

    @Override
    public void requireVendable(Location location) {
        router.forCaller(unambiguous(location));
    }

    @Override
    protected List<StorageCredential> vend(Route<ConfiguredAzure> route, List<StorageAccess> accesses) {
        return accesses.stream()
                .map(access -> {
                    Lease<String> sas = signatures.get(route, unambiguous(access.location()), access.operation());
                    return new StorageCredential(
                            access.location(), access.operation(), sas.expiry(), Map.of(SAS, sas.value()));
                })
                .toList();
    }

    /** Iceberg's Java client looks under the account's host, and others under the plain names. */
    @Override
    public Optional<IcebergConfig> icebergConfig(StorageCredential credential) {
        ConfiguredAzure store = router.storeOf(credential.location());
        Map<String, String> config = Map.of(
                "adls.sas-token." + store.host(),
                credential.secret(SAS),
                "adls.sas-token-expires-at-ms." + store.host(),
                Long.toString(credential.expiry().toEpochMilli()),
                "adls.sas-token",
                credential.secret(SAS),
                "adls.account-name",
                store.account());
        return Optional.of(new IcebergConfig(config, "adls.refresh-credentials-endpoint"));
    }

    @Override
    public Optional<String> remedy(StorePermission permission) {
        return Optional.of(
                switch (permission) {
                    case READ, WRITE, LIST, DELETE, PROBE, PROBE_EXTERNAL_PATH ->
                        "Give the identity the role Storage Blob Data Contributor on the container.";
                    case VEND -> "Give the identity the role Storage Blob Delegator on the storage account.";
                    case USE_VENDED ->
                        "The storage account needs a hierarchical namespace. Without one, Azure accepts no SAS for a directory.";
                });
    }
}
