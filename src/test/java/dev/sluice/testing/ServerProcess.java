package dev.sluice.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The packaged server as another process, on a free loopback port. It runs its embedded database unless it is given a
 * {@link TestDatabase}, which several servers can share. The port and the data folder stay the same across restarts.
 */
public final class ServerProcess implements AutoCloseable {
    public static final Path PACKAGED = Path.of("target", "quarkus-app").toAbsolutePath();

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final TempFolder folder = TempFolder.create();
    private final Path log = folder.path().resolve("server.log");
    private final int port = freePort();
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> launcher = new ArrayList<>();
    private final List<String> jvmOptions = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    private Path application = PACKAGED;
    private boolean usesScript;
    private Process process;

    public ServerProcess() {
        env("QUARKUS_HTTP_PORT", Integer.toString(port));
        env("SLUICE_DATA_DIR", folder.path().resolve("data").toString());
        env("AWS_EC2_METADATA_DISABLED", "true");
    }

    public ServerProcess env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Writes a file in the server's working directory, such as {@code .env}. */
    public ServerProcess file(String name, String content) throws IOException {
        Path file = folder.path().resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, content);
        return this;
    }

    public ServerProcess jvmOptions(String... options) {
        jvmOptions.addAll(List.of(options));
        return this;
    }

    /** Uses that database and its storage root. Such a server creates no catalog by itself. */
    public ServerProcess database(TestDatabase database) {
        return env("QUARKUS_DATASOURCE_JDBC_URL", database.jdbcUrl())
                .env("QUARKUS_DATASOURCE_USERNAME", database.username())
                .env("QUARKUS_DATASOURCE_PASSWORD", database.password())
                .env("SLUICE_STORAGE_ROOT", "file://" + database.storageRoot());
    }

    /** Runs a copy of the packaged folder. */
    public ServerProcess application(Path copy) {
        application = copy;
        return this;
    }

    /** A command that goes before {@code java} and replaces itself with it, as {@code setpriv} does. */
    public ServerProcess launcher(List<String> command) {
        launcher.addAll(command);
        return this;
    }

    /** Leaves out the options that make a test's server cheap. */
    public ServerProcess withJavasDefaults() {
        jvmOptions.clear();
        return this;
    }

    /** Runs {@code bin/sluice serve}, which chooses its own options. */
    public ServerProcess throughScript() {
        usesScript = true;
        return env("JAVA_HOME", System.getProperty("java.home"));
    }

    /** Starts the server, or starts it again, and waits until it is ready. */
    public ServerProcess start() {
        launch();
        try {
            await().atMost(PATIENCE).until(() -> !process.isAlive() || isReady());
        } catch (RuntimeException e) {
            stop();
            throw new AssertionError("The server did not become ready:\n" + output(), e);
        }
        if (!process.isAlive()) {
            throw new AssertionError("The server exited with " + process.exitValue() + ":\n" + output());
        }
        return this;
    }

    /** Starts a server that is expected to give up, and returns its exit code. */
    public int runToExit() {
        launch();
        return awaitExit();
    }

    /** Sends SIGTERM, and returns the exit code. */
    public int stop() {
        process.destroy();
        return awaitExit();
    }

    /** Sends SIGKILL. An embedded database lives on until the next start or {@link #close}. */
    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    public ServerProcess restart() {
        stop();
        return start();
    }

    /** Without a trailing slash. */
    public String url() {
        return "http://127.0.0.1:" + port;
    }

    public int port() {
        return port;
    }

    public long pid() {
        return process.pid();
    }

    public Path dataDir() {
        return Path.of(environment.get("SLUICE_DATA_DIR"));
    }

    /** Standard output and standard error since the latest start. */
    public String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try (folder) {
            if (process != null) {
                stop();
                stopOrphanedDatabase();
            }
        }
    }

    public static Path copyOfThePackage(Path copy) throws IOException {
        try (Stream<Path> files = Files.walk(PACKAGED)) {
            for (Path file : files.filter(file -> !file.startsWith(PACKAGED.resolve("cache")))
                    .toList()) {
                Files.copy(file, copy.resolve(PACKAGED.relativize(file)));
            }
        }
        return copy;
    }

    /** A setting's name as an environment variable. */
    public static String variableOf(String setting) {
        return setting.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void launch() {
        if (process != null && process.isAlive()) {
            throw new IllegalStateException("The server is running already");
        }
        List<String> command = new ArrayList<>(launcher);
        if (usesScript) {
            command.addAll(List.of(application.resolve("bin/sluice").toString(), "serve"));
        } else {
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(jvmOptions);
            command.addAll(
                    List.of("-jar", application.resolve("quarkus-run.jar").toString()));
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.path().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // A developer's own settings must not lead a test to their real database.
        builder.environment().keySet().removeIf(name -> name.matches("(QUARKUS|SLUICE)_.*|JAVA_(TOOL_OPTIONS|OPTS)"));
        builder.environment().putAll(environment);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isReady() {
        try {
            HttpURLConnection probe = (HttpURLConnection)
                    URI.create(url() + "/q/health/ready").toURL().openConnection();
            probe.setReadTimeout(10_000);
            int status = probe.getResponseCode();
            probe.disconnect();
            return status == 200;
        } catch (IOException notListening) {
            return false;
        }
    }

    private int awaitExit() {
        process.onExit()
                .completeOnTimeout(process, PATIENCE.toSeconds(), SECONDS)
                .join();
        if (process.isAlive()) {
            process.destroyForcibly();
            throw new AssertionError("The server did not exit:\n" + output());
        }
        return process.exitValue();
    }

    private void stopOrphanedDatabase() {
        Path pidFile = folder.path().resolve("data/postgres/data/postmaster.pid");
        if (!Files.exists(pidFile)) {
            return;
        }
        try {
            ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).get(0)))
                    .filter(orphan -> orphan.info().command().orElse("").startsWith(folder.path() + "/"))
                    .ifPresent(orphan -> {
                        orphan.destroy();
                        await().atMost(PATIENCE).until(() -> !Files.exists(pidFile));
                    });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
