package dev.sluice.faults;

import dev.sluice.postgres.embedded.InstalledPostgres;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import javax.sql.DataSource;

/** A backup made and restored by the commands in docs/operations.md. */
final class Dump {
    private final InstalledPostgres postgres = new InstalledPostgres(17);
    private final TestDatabase database;
    private final Path file;
    private final DataSource maintenance;

    Dump(TestDatabase database) {
        this.database = database;
        file = database.storageRoot().resolveSibling("sluice.dump");
        maintenance = Jdbc.at("jdbc:postgresql://127.0.0.1:" + database.port() + "/template1", database);
    }

    void take() throws IOException {
        postgres.run("pg_dump", "--format=custom", "--file=" + file, uri("postgres"));
    }

    /** Ends the servers' sessions too. */
    void dropDatabase() {
        Jdbc.execute(maintenance, "drop database postgres with (force)");
    }

    /** The database gets its name only when it is whole. */
    void restore() throws IOException {
        Jdbc.execute(maintenance, "create database restored template template0");
        postgres.run("pg_restore", "--no-owner", "--dbname=" + uri("restored"), file.toString());
        Jdbc.execute(maintenance, "alter database restored rename to postgres");
    }

    private String uri(String name) {
        return "postgresql://%s:%s@127.0.0.1:%d/%s"
                .formatted(database.username(), database.password(), database.port(), name);
    }
}
