package dev.sluice.faults;

import dev.sluice.postgres.embedded.DatabaseControl;
import dev.sluice.postgres.embedded.Standby;
import dev.sluice.testing.Api;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;

/** Two server processes on one PostgreSQL. Writers reach the servers, and the servers the database, over lossy links. */
final class Cluster implements AutoCloseable {
    static final Duration LEASE = Duration.ofSeconds(4);

    final TestDatabase database = TestDatabase.start();
    final DatabaseControl databaseControl = new DatabaseControl(database);
    final List<ServerProcess> replicas = List.of(new ServerProcess(), new ServerProcess());
    final LossyLink databaseLink;
    final List<LossyLink> replicaLinks = new ArrayList<>();

    private String jdbcUrl;
    private Standby standby;

    Cluster() throws IOException {
        jdbcUrl = database.jdbcUrl();
        databaseLink = new LossyLink(database.port());
        for (ServerProcess replica : replicas) {
            replica.database(database).env("SLUICE_TASKS_LEASE", LEASE.toString());
            replicaLinks.add(new LossyLink(replica.port()));
        }
    }

    /** Call it before {@link #start}. The servers get both hosts, as docs/operations.md advises, and find the primary. */
    Standby addStandby() throws IOException {
        standby = new Standby(database);
        jdbcUrl = "jdbc:postgresql://127.0.0.1:%d,127.0.0.1:%d/postgres?targetServerType=primary"
                .formatted(database.port(), standby.port());
        return standby;
    }

    /** Whichever server is the primary, without a lossy link. */
    DataSource primary() {
        return Jdbc.at(jdbcUrl, database);
    }

    Api api() {
        return Api.at(replicas.get(0).url());
    }

    /** Both at once, so that they race to migrate the empty database. */
    void start() {
        String overLink = jdbcUrl.replaceFirst(":" + database.port() + "\\b", ":" + databaseLink.port());
        replicas.forEach(replica -> replica.env("QUARKUS_DATASOURCE_JDBC_URL", overLink));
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
                Standby ifAny = standby;
                databaseLink) {
            replicas.forEach(ServerProcess::close);
            for (LossyLink link : replicaLinks) {
                link.close();
            }
        }
    }
}
