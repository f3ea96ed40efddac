package dev.sluice.faults;

import dev.sluice.postgres.embedded.DatabaseControl;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Two server processes on one PostgreSQL. Writers reach the servers, and the servers the database, over lossy links. */
final class Cluster implements AutoCloseable {
    static final Duration LEASE = Duration.ofSeconds(4);

    final TestDatabase database = TestDatabase.start();
    final DatabaseControl databaseControl = new DatabaseControl(database);
    final List<ServerProcess> replicas = List.of(new ServerProcess(), new ServerProcess());
    final LossyLink databaseLink;
    final List<LossyLink> replicaLinks = new ArrayList<>();

    Cluster() throws IOException {
        int port = URI.create(database.jdbcUrl().substring("jdbc:".length())).getPort();
        databaseLink = new LossyLink(port);
        for (ServerProcess replica : replicas) {
            replica.database(database)
                    .env(
                            "QUARKUS_DATASOURCE_JDBC_URL",
                            database.jdbcUrl().replace(":" + port, ":" + databaseLink.port()))
                    .env("SLUICE_TASKS_LEASE", LEASE.toString());
            replicaLinks.add(new LossyLink(replica.port()));
        }
    }

    /** Both at once, so that they race to migrate the empty database. */
    void start() {
        CompletableFuture<?> first = CompletableFuture.runAsync(replicas.get(0)::start);
        try {
            replicas.get(1).start();
        } finally {
            first.join();
        }
    }

    List<String> urls() {
        return replicaLinks.stream()
                .map(link -> "http://127.0.0.1:" + link.port())
                .toList();
    }

    @Override
    public void close() throws IOException {
        try (database;
                databaseLink) {
            replicas.forEach(ServerProcess::close);
            for (LossyLink link : replicaLinks) {
                link.close();
            }
        }
    }
}
