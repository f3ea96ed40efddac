package dev.sluice.postgres.embedded;

import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Stops and starts a test's PostgreSQL on its own port, as an operator or a crash would. */
public final class DatabaseControl {
    private final Path data;

    public DatabaseControl(TestDatabase database) {
        this(database.storageRoot().resolveSibling("postgres/data"));
    }

    DatabaseControl(Path data) {
        this.data = data;
    }

    public void stop() {
        control("stop", "--mode=fast");
    }

    /** Ends it without a checkpoint, so that the next start recovers from the write-ahead log. */
    public void crash() {
        control("stop", "--mode=immediate");
    }

    /** {@code restart} is what reuses the options of the last start. */
    public void start() {
        control("restart", "--log=" + data.resolveSibling("postgres.log"));
    }

    /** Makes a standby a primary, once it has replayed all that it received. */
    void promote() {
        control("promote", "--silent");
    }

    /** Stops the server for as long as the copy takes. */
    void copyTo(Path copy) throws IOException {
        stop();
        try (Stream<Path> paths = Files.walk(data)) {
            for (Path path : paths.toList()) {
                Files.copy(path, copy.resolve(data.relativize(path)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        start();
    }

    /** The postmaster first, then its children. */
    public List<Long> processIds() {
        ProcessHandle postmaster = postmaster(data);
        return Stream.concat(Stream.of(postmaster), postmaster.children())
                .map(ProcessHandle::pid)
                .toList();
    }

    /** The running server of a data folder. */
    public static ProcessHandle postmaster(Path data) {
        try {
            String pid = Files.readAllLines(data.resolve("postmaster.pid")).get(0);
            return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Programs programs() throws IOException {
        return Distribution.install(Path.of("target", "postgres").toRealPath());
    }

    private void control(String action, String option) {
        try {
            programs().run("pg_ctl", action, "--pgdata=" + data, "--wait", option);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
