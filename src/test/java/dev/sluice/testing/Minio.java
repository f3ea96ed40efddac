package dev.sluice.testing;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * A real MinIO on loopback, one for the whole test run. Where {@code minio} is on the PATH, every Quarkus test's server
 * has {@link #BUCKET} as a store, so a catalog whose storage root is {@link #newFolder} keeps its tables there.
 */
@QuarkusTestResource(Minio.ForQuarkus.class)
public record Minio(int port) {
    public static final String BUCKET = "lake";

    /** MinIO ignores the role, and cuts sessions from the rights of the user who asks. */
    public static final String ROLE = "arn:aws:iam::000000000000:role/sluice";

    public static final String ACCESS_KEY = "sluice-test";
    public static final String SECRET_KEY = "sluice-test-secret";

    /** Quarkus loads this class anew for each profile, so a static field would not be shared. */
    private static final String PORT_PROPERTY = "test.minio.port";

    /** Skips the calling test if MinIO is not installed. */
    public static synchronized Minio shared() {
        Assumptions.assumeTrue(isInstalled(), "Put minio on the PATH to run the tests on S3.");
        if (Integer.getInteger(PORT_PROPERTY) == null) {
            System.setProperty(PORT_PROPERTY, Integer.toString(start().port()));
        }
        return new Minio(Integer.getInteger(PORT_PROPERTY));
    }

    public static boolean isInstalled() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "minio")));
    }

    /** A location in {@link #BUCKET} that no other test names. */
    public String newFolder() {
        return "s3://" + BUCKET + "/" + Api.uniqueName("folder");
    }

    public String endpoint() {
        return "http://127.0.0.1:" + port;
    }

    /** The settings that make {@link #BUCKET} a store of a server. */
    public Map<String, String> settings() {
        Map<String, String> settings = settings(BUCKET, "s3://" + BUCKET);
        settings.put("sluice.stores." + BUCKET + ".role-arn", ROLE);
        return settings;
    }

    /** The settings of a store that has no role, for a test to add to. */
    public Map<String, String> settings(String store, String url) {
        String prefix = "sluice.stores." + store + ".";
        return new HashMap<>(Map.of(
                prefix + "url", url,
                prefix + "endpoint", endpoint(),
                prefix + "access-key-id", ACCESS_KEY,
                prefix + "secret-access-key", SECRET_KEY));
    }

    /** A client that may do anything. */
    public S3Client admin() {
        return client(AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY));
    }

    /** A client that holds only the credential of a Delta v1 reply. */
    public S3Client client(JsonNode reply) {
        JsonNode config = reply.at("/storage-credentials/0/config");
        return client(AwsSessionCredentials.create(
                config.get("s3.access-key-id").asText(),
                config.get("s3.secret-access-key").asText(),
                config.get("s3.session-token").asText()));
    }

    public S3Client client(AwsCredentials credentials) {
        return S3Client.builder()
                .httpClientBuilder(Apache5HttpClient.builder())
                .endpointOverride(URI.create(endpoint()))
                .region(Region.US_EAST_1)
                .forcePathStyle(true)
                .credentialsProvider(StaticCredentialsProvider.create(credentials))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .addPlugin(LegacyMd5Plugin.create())
                .build();
    }

    public void createBucketIfAbsent(String name) {
        try (S3Client s3 = admin()) {
            if (s3.listBuckets().buckets().stream()
                    .noneMatch(bucket -> bucket.name().equals(name))) {
                s3.createBucket(request -> request.bucket(name));
            }
        }
    }

    private static Minio start() {
        Minio minio = new Minio(ServerProcess.freePort());
        try {
            // Under target, because no class of ours can be loaded to delete it once the run is ending.
            Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target", "minio")), "run")
                    .toAbsolutePath();
            ProcessBuilder command = new ProcessBuilder(
                            "minio",
                            "server",
                            "--quiet",
                            "--address",
                            "127.0.0.1:" + minio.port(),
                            "--certs-dir",
                            folder.resolve("certs").toString(),
                            folder.resolve("data").toString())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("minio.log").toFile());
            command.environment()
                    .putAll(Map.of(
                            "MINIO_ROOT_USER", ACCESS_KEY,
                            "MINIO_ROOT_PASSWORD", SECRET_KEY,
                            "MINIO_BROWSER", "off",
                            "MINIO_UPDATE", "off",
                            "MINIO_CALLHOME_ENABLE", "off"));
            Runtime.getRuntime().addShutdownHook(new Thread(command.start()::destroyForcibly));
            await("MinIO, whose log is in " + folder)
                    .atMost(Duration.ofSeconds(60))
                    .ignoreExceptions()
                    .until(minio::isReady);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        minio.createBucketIfAbsent(BUCKET);
        return minio;
    }

    private boolean isReady() throws IOException {
        HttpURLConnection health = (HttpURLConnection)
                URI.create(endpoint() + "/minio/health/cluster").toURL().openConnection();
        health.setReadTimeout(5_000);
        return health.getResponseCode() == 200;
    }

    public static final class ForQuarkus implements QuarkusTestResourceLifecycleManager {
        @Override
        public Map<String, String> start() {
            return isInstalled() ? shared().settings() : Map.of();
        }

        @Override
        public void stop() {}
    }
}
