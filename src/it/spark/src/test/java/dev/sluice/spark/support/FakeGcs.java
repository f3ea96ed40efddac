package dev.sluice.spark.support;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** fake-gcs-server with one bucket, and a stand-in for the Google services that issue tokens. It accepts any token. */
public final class FakeGcs implements AutoCloseable {
    private static final byte[] TOKEN = """
            {"access_token": "token", "token_type": "Bearer", "expires_in": 3600,
             "issued_token_type": "urn:ietf:params:oauth:token-type:access_token"}
            """.getBytes(StandardCharsets.UTF_8);

    private final Path folder = Files.createTempDirectory("sluice-gcs-");
    private final int port = Server.freePort();
    private final HttpServer tokens = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Process process;

    public FakeGcs() throws IOException, GeneralSecurityException {
        tokens.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, TOKEN.length);
                exchange.getResponseBody().write(TOKEN);
            }
        });
        tokens.start();
        String key = Base64.getEncoder()
                .encodeToString(KeyPairGenerator.getInstance("RSA")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        new ObjectMapper()
                .writeValue(
                        folder.resolve("key.json").toFile(),
                        Map.of(
                                "type", "service_account",
                                "client_id", "1",
                                "client_email", "server@acme.iam.gserviceaccount.com",
                                "private_key_id", "1",
                                "private_key", "-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n",
                                "token_uri", tokensUrl()));

        // Each folder in the data folder becomes a bucket.
        Path data = Files.createDirectories(folder.resolve("data/lake")).getParent();
        process = new ProcessBuilder(
                        "fake-gcs-server",
                        "-scheme=http",
                        "-host=127.0.0.1",
                        "-port=" + port,
                        "-external-url=" + endpoint(),
                        "-public-host=127.0.0.1:" + port,
                        "-backend=memory",
                        "-data=" + data)
                .redirectErrorStream(true)
                .redirectOutput(new File(System.getProperty("build.directory"), "fake-gcs-" + port + ".log"))
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        await("fake-gcs-server")
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> URI.create(endpoint() + "/storage/v1/b/lake")
                        .toURL()
                        .openStream()
                        .close());
    }

    public static void assumeInstalled() {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(entry -> Files.isExecutable(Path.of(entry, "fake-gcs-server"))),
                "Put fake-gcs-server on the PATH, or run .ci/run --full, which does.");
    }

    /** For a server that keeps its managed tables here. */
    public Map<String, String> serverEnvironment() {
        return Map.of(
                "SLUICE_STORAGE_ROOT", "gs://lake/warehouse",
                "SLUICE_STORES_LAKE_URL", "gs://lake",
                "SLUICE_STORES_LAKE_ENDPOINT", endpoint(),
                "SLUICE_STORES_LAKE_STS_ENDPOINT", tokensUrl(),
                "SLUICE_STORES_LAKE_IAM_ENDPOINT", tokensUrl(),
                "SLUICE_STORES_LAKE_KEY_FILE", folder.resolve("key.json").toString());
    }

    /** What Hadoop needs for the emulator. Without a vended token it has none, and looks for none. */
    public Map<String, String> hadoopSettings() {
        return Map.of(
                "fs.gs.storage.root.url", endpoint() + "/",
                "fs.gs.client.type", "HTTP_API_CLIENT",
                "fs.gs.operation.move.enable", "false",
                "fs.gs.auth.type", "ACCESS_TOKEN_PROVIDER");
    }

    private String endpoint() {
        return "http://127.0.0.1:" + port;
    }

    private String tokensUrl() {
        return "http://127.0.0.1:" + tokens.getAddress().getPort();
    }

    @Override
    public void close() {
        tokens.stop(0);
        process.destroyForcibly().onExit().join();
        FileUtils.deleteQuietly(folder.toFile());
    }
}
