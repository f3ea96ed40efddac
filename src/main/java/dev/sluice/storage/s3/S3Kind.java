package dev.sluice.storage.s3;

import dev.sluice.catalog.CatalogSettings;
import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.catalog.location.StorageAccess;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.IcebergConfig;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StorePermission;
import dev.sluice.storage.cloud.CloudKind;
import dev.sluice.storage.cloud.Leases.Lease;
import dev.sluice.storage.cloud.Route;
import dev.sluice.storage.cloud.Router;
import dev.sluice.storage.s3.SessionPolicy.Reach;
import io.quarkus.runtime.Startup;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sts.model.PackedPolicyTooLargeException;

/** The store of {@code s3://} locations. It vends STS sessions that reach only the given locations. */
@Startup
@Singleton
final class S3Kind extends CloudKind<ConfiguredS3> {
    static final String SCHEME = "s3";

    private static final Logger LOG = Logger.getLogger(S3Kind.class);
    private static final String KEY_ID = "s3.access-key-id";
    private static final String SECRET_KEY = "s3.secret-access-key";
    private static final String TOKEN = "s3.session-token";

    private final Sessions sessions;
    private final Clock clock;

    @Inject
    S3Kind(S3Settings settings, CatalogSettings catalog, CoveringIdentities covers, Clock clock) {
        this(new Router<>(ConfiguredS3.all(settings), catalog.defaultStorageRoot(), covers), clock);
    }

    S3Kind(Router<ConfiguredS3> router, Clock clock) {
        super(router);
        this.sessions = new Sessions(clock);
        this.clock = clock;
    }

    @Override
    public String scheme() {
        return SCHEME;
    }

    /** Also outside the configured stores, where release 0.1.0 answers 400 and not 501. */
    @Override
    public boolean serves(Location location) {
        return true;
    }

    @Override
    protected ObjectStore open(Route<ConfiguredS3> route, Location root) {
        ConfiguredS3 store = route.store();
        if (!store.settings().sts()) {
            return new S3Store(root, new Bucket(root, store, store::ownKeys, () -> {}));
        }
        Sessions.Request own = new Sessions.Request(route, "server", null);
        return new S3Store(root, new Bucket(root, store, () -> sessions.get(own).value(), () -> sessions.forget(own)));
    }

    @Override
    public Optional<ObjectStore> openWith(StorageCredential credential, Location root) {
        AwsCredentials keys = AwsSessionCredentials.create(
                credential.secret(KEY_ID), credential.secret(SECRET_KEY), credential.secret(TOKEN));
        return Optional.of(new S3Store(root, new Bucket(root, router.storeOf(root), () -> keys, () -> {})));
    }

    @Override
    public void requireVendable(Location location) {
        Route<ConfiguredS3> route = router.forCaller(location);
        if (route.store().settings().sts()) {
            policy(route, List.of(new Reach(location, true)), StorageOperation.READ_WRITE);
        }
    }

    @Override
    protected List<StorageCredential> vend(Route<ConfiguredS3> route, List<StorageAccess> accesses) {
        if (!route.store().settings().sts()) {
            return accesses.stream()
                    .map(access ->
                            StorageCredential.withoutSecrets(access.location(), access.operation(), clock.instant()))
                    .toList();
        }
        Lease<AwsSessionCredentials> session = session(route, accesses);
        Map<String, String> keys = Map.of(
                KEY_ID, session.value().accessKeyId(),
                SECRET_KEY, session.value().secretAccessKey(),
                TOKEN, session.value().sessionToken());
        return accesses.stream()
                .map(access -> new StorageCredential(access.location(), access.operation(), session.expiry(), keys))
                .toList();
    }

    @Override
    public Optional<IcebergConfig> icebergConfig(StorageCredential credential) {
        S3Settings.Store store = router.storeOf(credential.location()).settings();
        Map<String, String> config = new HashMap<>(credential.config());
        config.put(
                "s3.session-token-expires-at-ms",
                Long.toString(credential.expiry().toEpochMilli()));
        config.put("client.region", store.region());
        config.put("s3.region", store.region());
        // ClickHouse appends the bucket's name without a slash.
        store.clientEndpoint()
                .or(store::endpoint)
                .ifPresent(endpoint ->
                        config.put("s3.endpoint", endpoint.toString().replaceFirst("/*$", "/")));
        config.put(
                "s3.path-style-access",
                store.pathStyle().orElse(store.endpoint().isPresent()).toString());
        return Optional.of(new IcebergConfig(config, "client.refresh-credentials-endpoint"));
    }

    @Override
    public Optional<String> remedy(StorePermission permission) {
        return Optional.of(
                switch (permission) {
                    case READ -> "Allow s3:GetObject on the objects, and kms:Decrypt if the bucket has a KMS key.";
                    case WRITE ->
                        "Allow s3:PutObject on the objects, and kms:GenerateDataKey if the bucket has a KMS key.";
                    case LIST, PROBE ->
                        "Allow s3:ListBucket on the bucket. Without it, an absent key is answered with 403.";
                    case DELETE -> "Allow s3:DeleteObject on the objects.";
                    case PROBE_EXTERNAL_PATH ->
                        "Set the store's list-bare-path to true, or Spark cannot use an external table here.";
                    case VEND ->
                        "The server's keys must be valid, and the role must trust its identity for sts:AssumeRole, with the"
                                + " external id if there is one, and under EKS Pod Identity for sts:TagSession."
                                + " If the store has no STS, set its sts to false.";
                    case USE_VENDED ->
                        "The bucket's policy must admit the role's sessions, and the store must know session policies.";
                });
    }

    private Lease<AwsSessionCredentials> session(Route<ConfiguredS3> route, List<StorageAccess> accesses) {
        StorageAccess first = accesses.get(0);
        // A table that was created when policies had no bare path must stay within reach.
        String policy = CatalogException.unless(
                        ErrorKind::isRefusal, () -> policy(route, reaches(route, accesses, true), first.operation()))
                .orElseGet(() -> policy(route, reaches(route, accesses, false), first.operation()));
        try {
            return sessions.get(new Sessions.Request(route, first.principal(), policy));
        } catch (PackedPolicyTooLargeException e) {
            LOG.warnf("STS refused a session for %s: %s", Text.quote(first.location()), CatalogException.rootCause(e));
            throw CatalogException.invalid("STS has no room for the session policy of " + Text.quote(first.location())
                    + ". Either the location is too long, or the server's session tags fill that room, as those of EKS Pod"
                    + " Identity do. Switch the tags off, or use a shorter location.");
        } catch (SdkException e) {
            throw S3Failures.unavailable(first.location(), e);
        }
    }

    private static List<Reach> reaches(Route<ConfiguredS3> route, List<StorageAccess> accesses, boolean bareIfManaged) {
        return accesses.stream()
                .map(access -> new Reach(
                        access.location(),
                        (bareIfManaged && access.isServerChosen())
                                || route.store().settings().listBarePath()))
                .toList();
    }

    private static String policy(Route<ConfiguredS3> route, List<Reach> reaches, StorageOperation operation) {
        ConfiguredS3 store = route.store();
        return SessionPolicy.of(
                reaches,
                operation,
                IamRole.arnOf(route.identity()).partition(),
                store.settings().kms().orElse(store.isAws()));
    }
}
