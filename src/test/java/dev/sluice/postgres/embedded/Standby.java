package dev.sluice.postgres.embedded;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.Jdbc;
import dev.sluice.testing.Relay;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TempFolder;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A second PostgreSQL that follows a test's database by streaming replication, over a link that can be cut. */
public final class Standby implements AutoCloseable {
    private final TempFolder folder = TempFolder.create();
    private final Path data = folder.path().resolve("data");
    private final Postmaster postmaster = new Postmaster(DatabaseControl.programs(), data);
    private final TestDatabase primary;
    private final Relay link;
    private final int port;

    public Standby(TestDatabase primary) throws IOException {
        this.primary = primary;
        new DatabaseControl(primary).copyTo(data);
        int linkPort = ServerProcess.freePort();
        link = new Relay(linkPort, primary.port());
        Files.createFile(data.resolve("standby.signal"));
        Files.writeString(
                data.resolve("postgresql.auto.conf"),
                "primary_conninfo = 'host=127.0.0.1 port=%d user=%s password=%s'%n"
                        .formatted(linkPort, primary.username(), primary.password()),
                APPEND);
        port = postmaster.start(false);
        awaitState("async");
    }

    public int port() {
        return port;
    }

    /** From now on, the primary acknowledges a commit only once this standby has it. */
    public void makeSynchronous() {
        Jdbc.execute(primary.dataSource(), "alter system set synchronous_standby_names = '*'");
        Jdbc.execute(primary.dataSource(), "select pg_reload_conf()");
        awaitState("sync");
    }

    public void cutOff() throws IOException {
        link.close();
    }

    public void promote() {
        new DatabaseControl(data).promote();
    }

    @Override
    public void close() throws IOException {
        try (folder;
                link) {
            postmaster.stop();
        }
    }

    private void awaitState(String state) {
        String query = "select sync_state from pg_stat_replication where state = 'streaming'";
        await("the standby to stream")
                .atMost(Duration.ofMinutes(1))
                .until(() -> Jdbc.column(primary.dataSource(), query), List.of(state)::equals);
    }
}
