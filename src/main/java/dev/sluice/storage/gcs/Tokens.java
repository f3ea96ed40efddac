package dev.sluice.storage.gcs;

import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.DownscopedCredentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.ImpersonatedCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import dev.sluice.storage.cloud.Leases;
import dev.sluice.storage.cloud.Leases.Lease;
import dev.sluice.storage.cloud.StoreFailures;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** One store's OAuth tokens: the server's own, and the downscoped ones that it vends. */
final class Tokens {
    /** Google exchanges no token that lacks a scope. */
    private static final List<String> SCOPES = List.of("https://www.googleapis.com/auth/cloud-platform");

    private record Request(CloudIdentity identity, List<Location> locations, StorageOperation operation) {}

    private final ConfiguredGcs store;
    private final HttpTransport transport;
    private final Leases<CloudIdentity, GoogleCredentials> sources;
    private final Leases<Request, String> downscoped;

    Tokens(ConfiguredGcs store, Clock clock) {
        this.store = store;
        this.transport = new NetHttpTransport.Builder()
                .setConnectionFactory(this::connect)
                .build();
        this.sources = new Leases<>(clock);
        this.downscoped = new Leases<>(clock);
    }

    HttpTransport transport() {
        return transport;
    }

    /** Has all of the identity's permissions, and is never vended. */
    String own(CloudIdentity identity) {
        return Objects.requireNonNull(source(identity).getAccessToken()).getTokenValue();
    }

    void forget(CloudIdentity identity) {
        sources.forget(identity);
    }

    Lease<String> downscoped(CloudIdentity identity, List<Location> locations, StorageOperation operation) {
        Request request = new Request(identity, locations, operation);
        return downscoped.get(request, () -> exchange(request));
    }

    private Lease<String> exchange(Request request) {
        DownscopedCredentials credentials = DownscopedCredentials.newBuilder()
                .setCredentialAccessBoundary(AccessBoundary.of(request.locations(), request.operation()))
                .setSourceCredential(source(request.identity()))
                .setHttpTransportFactory(() -> transport)
                .build();
        try {
            AccessToken token = credentials.refreshAccessToken();
            return new Lease<>(token.getTokenValue(), expiryOf(token));
        } catch (IOException e) {
            forget(request.identity());
            throw GcsFailures.ofExchange(request.locations().get(0), e);
        }
    }

    /** A downscoped token expires with its source, so a source is replaced after half its life. */
    private GoogleCredentials source(CloudIdentity identity) {
        return sources.get(identity, () -> signIn(identity)).value();
    }

    private Lease<GoogleCredentials> signIn(CloudIdentity identity) {
        try {
            GoogleCredentials credentials = identity.equals(CloudIdentity.SERVER)
                    ? server()
                    : impersonated(identity.field(ServiceAccount.EMAIL));
            credentials.refresh();
            return new Lease<>(credentials, expiryOf(Objects.requireNonNull(credentials.getAccessToken())));
        } catch (IOException | IllegalArgumentException e) {
            throw StoreFailures.notSignedIn(
                    store,
                    identity.equals(CloudIdentity.SERVER)
                            ? "Set " + store.fullName("key-file")
                                    + ", or give the server Application Default Credentials."
                            : "The server's identity needs roles/iam.serviceAccountTokenCreator on the service account.",
                    e);
        }
    }

    private GoogleCredentials server() throws IOException {
        Optional<String> keyFile = store.settings().keyFile();
        if (keyFile.isEmpty()) {
            return GoogleCredentials.getApplicationDefault(() -> transport).createScoped(SCOPES);
        }
        try (InputStream key = Files.newInputStream(Path.of(keyFile.get()))) {
            return ServiceAccountCredentials.fromStream(key, () -> transport).createScoped(SCOPES);
        }
    }

    private GoogleCredentials impersonated(String email) {
        return ImpersonatedCredentials.newBuilder()
                .setSourceCredentials(source(CloudIdentity.SERVER))
                .setTargetPrincipal(email)
                .setScopes(SCOPES)
                .setLifetime((int) store.settings().credentialLifetime().toSeconds())
                .setHttpTransportFactory(() -> transport)
                .build();
    }

    /** The library has no setting for the address of STS. */
    private HttpURLConnection connect(URL url) throws IOException {
        Optional<URI> elsewhere = switch (url.getHost()) {
            case "sts.googleapis.com" -> store.settings().stsEndpoint();
            case "iamcredentials.googleapis.com" -> store.settings().iamEndpoint();
            default -> Optional.empty();
        };
        URL target =
                elsewhere.isPresent() ? elsewhere.get().resolve(url.getFile()).toURL() : url;
        return (HttpURLConnection) target.openConnection();
    }

    private static Instant expiryOf(AccessToken token) throws IOException {
        if (token.getExpirationTime() == null) {
            throw new IOException("Google did not say when the token expires");
        }
        return token.getExpirationTime().toInstant();
    }
}
