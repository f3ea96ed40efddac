package dev.sluice.storage.gcs;

import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.storage.TestSettings;
import dev.sluice.storage.cloud.Router;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.Receiver.Answer;
import dev.sluice.testing.Receiver.Request;
import dev.sluice.testing.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A recorder in place of Google's three services that issue tokens: OAuth, IAM Credentials and STS. */
public final class GoogleTokens implements AutoCloseable {
    final Receiver receiver = new Receiver();

    private final TempFolder folder = TempFolder.create();
    private final Path keyFile = folder.path().resolve("key.json");

    public GoogleTokens() throws IOException, GeneralSecurityException {
        receiver.answer(this::grant);
        String key = Base64.getEncoder()
                .encodeToString(KeyPairGenerator.getInstance("RSA")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        Files.writeString(
                keyFile,
                object("type", "service_account", "client_id", "1", "private_key_id", "1")
                        .put("client_email", "server@acme.iam.gserviceaccount.com")
                        .put("private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n")
                        .put("token_uri", receiver.url() + "/token")
                        .toString());
    }

    /** Of a store named {@code google}. */
    Map<String, String> settings(String url, String endpoint) {
        return TestSettings.store(
                "google",
                "url",
                url,
                "endpoint",
                endpoint,
                "key-file",
                keyFile.toString(),
                "sts-endpoint",
                receiver.url(),
                "iam-endpoint",
                receiver.url());
    }

    static GcsKind kind(Map<String, String> settings, CoveringIdentities covers, Clock clock) {
        return new GcsKind(new Router<>(
                ConfiguredGcs.all(TestSettings.read(GcsSettings.class, settings), clock),
                TestSettings.DEFAULT_ROOT,
                covers));
    }

    /** The forms that STS got. */
    public List<Map<String, String>> exchanges() {
        return requestsTo("/v1/token").map(Request::form).toList();
    }

    Stream<Request> requestsTo(String path) {
        return receiver.requests.stream()
                .filter(request -> request.url().getPath().equals(path));
    }

    Answer grant(Request request) {
        String path = request.url().getPath();
        long number = requestsTo(path).count();
        ObjectNode token = switch (path) {
            case "/token" -> object("access_token", "own-" + number, "expires_in", 3_600);
            case "/v1/token" ->
                object(
                        "access_token",
                        "downscoped-" + number,
                        "token_type",
                        "Bearer",
                        "issued_token_type",
                        "urn:ietf:params:oauth:token-type:access_token");
            default ->
                object(
                        "accessToken",
                        "of-" + path.replaceAll(".*/|:.*", ""),
                        "expireTime",
                        Instant.now()
                                .plusSeconds(3_600)
                                .truncatedTo(ChronoUnit.SECONDS)
                                .toString());
        };
        return new Answer(200, token.toString());
    }

    @Override
    public void close() {
        receiver.close();
        folder.close();
    }
}
