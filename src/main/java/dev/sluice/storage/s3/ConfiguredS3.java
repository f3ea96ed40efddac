package dev.sluice.storage.s3;

import dev.sluice.model.CloudIdentity;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.cloud.CloudStore;
import dev.sluice.storage.cloud.StoreFailures;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.core.exception.SdkException;

/** A store on AWS S3, or an S3-compatible one. */
final class ConfiguredS3 extends CloudStore<S3Settings.Store> {
    private final Optional<CloudIdentity> identity;
    private volatile @Nullable Clients clients;

    private ConfiguredS3(String name, S3Settings.Store settings) {
        super(name, settings, S3Kind.SCHEME);
        Optional<CloudIdentity> role = parsed(
                "role-arn",
                settings.roleArn(),
                arn -> IamRole.of(new RoleArn(arn), settings.externalId().orElse(null)));
        identity = settings.sts() ? role : Optional.of(CloudIdentity.SERVER);
        require(settings.sts() || role.isEmpty(), "role-arn", "has no use where sts is false");
        identity.ifPresent(own -> requireUrl());
        require(
                settings.accessKeyId().isPresent() == settings.secretAccessKey().isPresent(),
                "secret-access-key",
                "and access-key-id must be set together");
        require(settings.region().matches("[\\w-]+"), "region", "must be a name such as eu-west-1");
        requireWebAddress("client-endpoint", settings.clientEndpoint());
        requireWebAddress("sts-endpoint", settings.stsEndpoint());
    }

    static Stream<ConfiguredS3> all(S3Settings settings) {
        return settings.stores().entrySet().stream()
                .filter(store -> isOnS3(store.getKey(), store.getValue()))
                .map(store -> new ConfiguredS3(store.getKey(), store.getValue()));
    }

    @Override
    public Optional<CloudIdentity> identity() {
        return identity;
    }

    @Override
    protected boolean accepts(CloudIdentity other) {
        return other.type().equals(IamRole.TYPE);
    }

    @Override
    protected boolean takesCredentials() {
        return settings().sts();
    }

    @Override
    protected boolean reachesEveryManagedTable() {
        return true;
    }

    @Override
    protected String withoutIdentity(Location location) {
        return "No role reaches " + Text.quote(location) + ". Create an external location over it, or set "
                + fullName("role-arn") + ".";
    }

    @Override
    public synchronized void close() {
        Optional.ofNullable(clients).ifPresent(Clients::close);
    }

    boolean isAws() {
        return settings().endpoint().isEmpty();
    }

    Clients clients() {
        Clients built = clients;
        return built == null ? buildClients() : built;
    }

    /** The server's own keys, which are never vended. */
    AwsCredentials ownKeys() {
        try {
            return clients().identity().resolveCredentials();
        } catch (SdkException e) {
            throw StoreFailures.notSignedIn(
                    this, "Set " + fullName("access-key-id") + ", or give the server an AWS profile or role.", e);
        }
    }

    private static boolean isOnS3(String name, S3Settings.Store store) {
        return store.url().isEmpty()
                || !store.sts()
                || belongsTo(S3Kind.SCHEME, name, store, store.roleArn(), store.accessKeyId());
    }

    private synchronized Clients buildClients() {
        Clients built = Objects.requireNonNullElseGet(clients, () -> Clients.of(settings()));
        clients = built;
        return built;
    }
}
