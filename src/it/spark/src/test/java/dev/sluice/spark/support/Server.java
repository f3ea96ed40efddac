package dev.sluice.spark.support;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/** The packaged server, started as a user starts it: its own process, embedded database and data folder. */
public final class Server implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static Server shared;

    private final Path dataDir;
    private final Path log;
    private final String url;
    private final Process process;

    private Server(Map<String, String> environment) throws IOException {
        Path jar = Path.of(System.getProperty("sluice.jar")).normalize();
        if (!Files.exists(jar)) {
            throw new IllegalStateException(jar + " is missing: run `mvn -DskipTests package` in the project's root");
        }
        int port = freePort();
        url = "http://127.0.0.1:" + port;
        dataDir = Files.createTempDirectory("sluice-it-").toRealPath();
        log = Path.of(System.getProperty("build.directory"), "server-" + port + ".log");

        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var launch = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // The developer's own settings could point the tests at a real database or bucket.
        launch.environment().keySet().removeIf(name -> name.startsWith("SLUICE_") || name.startsWith("QUARKUS_"));
        launch.environment().put("SLUICE_DATA_DIR", dataDir.toString());
        launch.environment().put("QUARKUS_HTTP_PORT", Integer.toString(port));
        launch.environment().putAll(environment);
        process = launch.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** The server with default settings. It lives as long as the JVM, so do not close it. */
    public static synchronized Server shared() {
        if (shared == null) {
            shared = start(Map.of());
        }
        return shared;
    }

    /** Starts a further server with these environment variables, and returns once it is ready. */
    public static Server start(Map<String, String> environment) {
        try {
            var server = new Server(environment);
            server.awaitReady();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public String url() {
        return url;
    }

    public Path dataDir() {
        return dataDir;
    }

    public Api api() {
        return api("");
    }

    public Api api(String token) {
        return new Api(url, token);
    }

    private void awaitReady() {
        await("the server that logs to " + log)
                .atMost(PATIENCE)
                .ignoreException(UncheckedIOException.class)
                .until(() -> {
                    if (!process.isAlive()) {
                        throw new IllegalStateException("The server stopped while starting:\n" + Files.readString(log));
                    }
                    return api().send("GET", "/q/health/ready", null).status() == 200;
                });
    }

    @Override
    public synchronized void close() {
        List<ProcessHandle> database = process.descendants().toList();
        process.destroy();
        try {
            if (!process.waitFor(20, TimeUnit.SECONDS)) {
                process.destroyForcibly();
                database.forEach(ProcessHandle::destroyForcibly);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        FileUtils.deleteQuietly(dataDir.toFile());
    }
}
