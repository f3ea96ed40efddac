package dev.sluice.storage.gcs;

import dev.sluice.catalog.CatalogSettings;
import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.catalog.location.StorageAccess;
import dev.sluice.model.IcebergConfig;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The store of {@code gs://} locations. It vends downscoped tokens that reach only the given locations. */
@Startup
@Singleton
@Priority(CloudKind.PRIORITY)
final class GcsKind extends CloudKind<ConfiguredGcs> {
    static final String SCHEME = "gs";

    private static final String TOKEN = "gcs.oauth-token";

    @Inject
    GcsKind(GcsSettings settings, CatalogSettings catalog, CoveringIdentities covers, Clock clock) {
        this(new Router<>(ConfiguredGcs.all(settings, clock), catalog.defaultStorageRoot(), covers));
    }

    GcsKind(Router<ConfiguredGcs> router) {
        super(router);
    }

    @Override
    public String scheme() {
        return SCHEME;
    }

    @Override
    protected ObjectStore open(Route<ConfiguredGcs> route, Location root) {
        Tokens tokens = route.store().tokens();
        return new GcsStore(
                root,
                new JsonApi(
                        route.store(),
                        root.bucket(),
                        () -> tokens.own(route.identity()),
                        () -> tokens.forget(route.identity())));
    }

    @Override
    public Optional<ObjectStore> openWith(StorageCredential credential, Location root) {
        return Optional.of(new GcsStore(
                root, new JsonApi(router.storeOf(root), root.bucket(), () -> credential.secret(TOKEN), () -> {})));
    }

    @Override
    public void requireVendable(Location location) {
        router.forCaller(location);
    }

    @Override
    protected List<StorageCredential> vend(Route<ConfiguredGcs> route, List<StorageAccess> accesses) {
        List<Location> locations =
                accesses.stream().map(StorageAccess::location).toList();
        StorageOperation operation = accesses.get(0).operation();
        Lease<String> token = route.store().tokens().downscoped(route.identity(), locations, operation);
        return locations.stream()
                .map(location ->
                        new StorageCredential(location, operation, token.expiry(), Map.of(TOKEN, token.value())))
                .toList();
    }

    @Override
    public Optional<IcebergConfig> icebergConfig(StorageCredential credential) {
        ConfiguredGcs store = router.storeOf(credential.location());
        Map<String, String> config = new HashMap<>();
        config.put("gcs.oauth2.token", credential.secret(TOKEN));
        config.put(
                "gcs.oauth2.token-expires-at", Long.toString(credential.expiry().toEpochMilli()));
        store.settings().endpoint().ifPresent(unused -> config.put("gcs.service.host", store.endpoint()));
        return Optional.of(new IcebergConfig(config, "gcs.oauth2.refresh-credentials-endpoint"));
    }

    @Override
    public Optional<String> remedy(StorePermission permission) {
        return Optional.of(
                switch (permission) {
                    case READ, PROBE, PROBE_EXTERNAL_PATH -> needs("get");
                    case WRITE -> needs("create");
                    case LIST -> needs("list");
                    case DELETE -> needs("delete");
                    case VEND -> "The server must reach sts.googleapis.com, as a user or a service account.";
                    case USE_VENDED ->
                        "The bucket needs uniform bucket-level access. Without it, a downscoped token reaches nothing.";
                });
    }

    private static String needs(String verb) {
        return "The identity needs storage.objects." + verb + " on the bucket, which roles/storage.objectUser has.";
    }
}
