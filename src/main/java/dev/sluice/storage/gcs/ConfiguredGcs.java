package dev.sluice.storage.gcs;

import dev.sluice.model.CloudIdentity;
import dev.sluice.storage.cloud.CloudStore;
import java.io.File;
import java.net.URI;
import java.time.Clock;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store in one bucket of Google Cloud Storage. */
final class ConfiguredGcs extends CloudStore<GcsSettings.Store> {
    private final CloudIdentity identity;
    private final Clock clock;
    private @Nullable Tokens tokens;

    private ConfiguredGcs(String name, GcsSettings.Store settings, Clock clock) {
        super(name, settings, GcsKind.SCHEME);
        this.clock = clock;
        identity = parsed("service-account", settings.serviceAccount(), ServiceAccount::of)
                .orElse(CloudIdentity.SERVER);
        requireUrl();
        requireWebAddress("sts-endpoint", settings.stsEndpoint());
        requireWebAddress("iam-endpoint", settings.iamEndpoint());
        require(
                settings.keyFile().map(file -> new File(file).canRead()).orElse(true),
                "key-file",
                "must be the path of a file that the server can read");
    }

    static Stream<ConfiguredGcs> all(GcsSettings settings, Clock clock) {
        return settings.stores().entrySet().stream()
                .filter(store -> belongsTo(
                        GcsKind.SCHEME,
                        store.getKey(),
                        store.getValue(),
                        store.getValue().keyFile(),
                        store.getValue().serviceAccount()))
                .map(store -> new ConfiguredGcs(store.getKey(), store.getValue(), clock));
    }

    @Override
    public Optional<CloudIdentity> identity() {
        return Optional.of(identity);
    }

    @Override
    protected boolean accepts(CloudIdentity other) {
        return other.type().equals(ServiceAccount.TYPE);
    }

    synchronized Tokens tokens() {
        if (tokens == null) {
            tokens = new Tokens(this, clock);
        }
        return tokens;
    }

    /** Without a final slash. */
    String endpoint() {
        return settings()
                .endpoint()
                .map(URI::toString)
                .orElse("https://storage.googleapis.com")
                .replaceFirst("/+$", "");
    }
}
