package dev.sluice.launch;

import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import dev.sluice.deploy.Tool;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TempFolder;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A real PgBouncer on loopback, in front of every database of a test's PostgreSQL. */
final class PgBouncer implements AutoCloseable {
    private final Tool program = Tool.named("pgbouncer");
    private final TempFolder folder = TempFolder.create();
    private final int port = ServerProcess.freePort();
    private final Process process;

    /** The settings are further lines of pgbouncer.ini. */
    PgBouncer(TestDatabase database, String... settings) throws IOException {
        Path users = Files.writeString(
                folder.path().resolve("users"), "\"%s\" \"%s\"%n".formatted(database.username(), database.password()));
        Path ini = Files.writeString(folder.path().resolve("pgbouncer.ini"), """
                [databases]
                * = host=127.0.0.1 port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                %s
                """.formatted(
                        database.port(), port, users, String.join("\n", settings)));
        Path log = folder.path().resolve("log");
        ProcessBuilder launch = program.command(List.of(ini.toString())).redirectOutput(log.toFile());
        if (new UnixSystem().getUid() == 0) {
            // PgBouncer refuses user 0, as PostgreSQL does.
            launch.command().addAll(0, List.of("unshare", "-U"));
        }
        process = launch.start();
        await("PgBouncer")
                .atMost(Duration.ofMinutes(1))
                .until(() -> !process.isAlive() || Files.readString(log).contains("process up"));
        if (!process.isAlive()) {
            throw new AssertionError("PgBouncer did not start:\n" + Files.readString(log));
        }
    }

    int port() {
        return port;
    }

    @Override
    public void close() {
        try (folder) {
            process.destroyForcibly().onExit().join();
        }
    }
}
