package dev.sluice.testing;

import dev.sluice.postgres.embedded.EmbeddedDatabase;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** An empty, real PostgreSQL with a storage root beside it, both gone after {@link #close}. Every Quarkus test gets one. */
@QuarkusTestResource(TestDatabase.ForQuarkus.class)
public final class TestDatabase implements AutoCloseable {
    private final TempFolder folder;
    private final EmbeddedDatabase database;

    private TestDatabase(TempFolder folder, EmbeddedDatabase database) {
        this.folder = folder;
        this.database = database;
    }

    public static TestDatabase start() {
        TempFolder folder = TempFolder.create();
        try {
            return new TestDatabase(
                    folder,
                    EmbeddedDatabase.startDisposable(folder.path().resolve("postgres"), Path.of("target", "postgres")));
        } catch (IOException e) {
            folder.close();
            throw new UncheckedIOException(e);
        }
    }

    /** With fsync on, for a test that must see no warning about it. */
    public static TestDatabase startDurable() throws IOException {
        TempFolder folder = TempFolder.create();
        return new TestDatabase(folder, EmbeddedDatabase.start(folder.path().resolve("postgres")));
    }

    public String jdbcUrl() {
        return database.jdbcUrl();
    }

    public int port() {
        return URI.create(jdbcUrl().substring("jdbc:".length())).getPort();
    }

    public String username() {
        return EmbeddedDatabase.USERNAME;
    }

    public String password() {
        return database.password();
    }

    /** Where the servers that share this database keep their managed tables. */
    public Path storageRoot() {
        return folder.path().resolve("warehouse");
    }

    /** Unpooled: each connection is a new one. */
    public DataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(jdbcUrl());
        source.setUser(username());
        source.setPassword(password());
        return source;
    }

    @Override
    public void close() {
        try (folder) {
            database.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static final class ForQuarkus implements QuarkusTestResourceLifecycleManager {
        private TestDatabase database;

        @Override
        public Map<String, String> start() {
            database = TestDatabase.start();
            return Map.of(
                    "quarkus.datasource.jdbc.url", database.jdbcUrl(),
                    "quarkus.datasource.username", database.username(),
                    "quarkus.datasource.password", database.password(),
                    "sluice.data-dir", database.folder.path().toString(),
                    "sluice.storage-root", "file://" + database.storageRoot());
        }

        @Override
        public void stop() {
            if (database != null) {
                database.close();
                database = null;
            }
        }
    }
}
