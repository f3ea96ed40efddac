package dev.sluice.bench;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;

import dev.sluice.postgres.embedded.DatabaseControl;
import dev.sluice.postgres.embedded.EmbeddedDatabase;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TempFolder;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;

/** The packaged server in a 256 MB heap, with authentication on, and a durable PostgreSQL that it takes for an external one. */
final class LocalSluice implements AutoCloseable {
    private final TempFolder folder = TempFolder.create();
    private final String adminToken = "bench-" + UUID.randomUUID();
    private final EmbeddedDatabase database;
    private final ServerProcess server;

    LocalSluice() throws IOException {
        database = EmbeddedDatabase.start(folder.path().resolve("postgres"));
        server = new ServerProcess()
                // The JVM picks this collector by itself in a container of under 2 GB, such as the chart's.
                .jvmOptions("-XX:TieredStopAtLevel=4", "-XX:+UseSerialGC", "-Xmx256m")
                .env("QUARKUS_DATASOURCE_JDBC_URL", database.jdbcUrl())
                .env("QUARKUS_DATASOURCE_USERNAME", EmbeddedDatabase.USERNAME)
                .env("QUARKUS_DATASOURCE_PASSWORD", database.password())
                .env("SLUICE_STORAGE_ROOT", "file://" + folder.path().resolve("warehouse"))
                .env("SLUICE_AUTH_ENABLED", "true")
                .env("SLUICE_AUTH_ADMIN_TOKEN", adminToken);
    }

    /** Starts it just once, with one more setting. */
    LocalSluice startWith(String variable, String value) {
        server.env(variable, value).start();
        return this;
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        database.jdbcUrl(), EmbeddedDatabase.USERNAME, database.password());
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Returns the median time of three starts that have nothing to migrate. */
    Duration start() {
        server.start();
        long[] times = new long[3];
        for (int attempt = 0; attempt < times.length; attempt++) {
            server.stop();
            long start = System.nanoTime();
            server.start();
            times[attempt] = System.nanoTime() - start;
        }
        Arrays.sort(times);
        return Duration.ofNanos(times[1]);
    }

    /** What is left in the server's heap after a full collection. Resident memory also holds the JIT compiler's leavings. */
    long liveMegabytes() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process histogram = new ProcessBuilder(jcmd, Long.toString(server.pid()), "GC.class_histogram").start();
        String output = new String(histogram.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        return Long.parseLong(output.substring(output.lastIndexOf(' ') + 1)) >> 20;
    }

    Subject subject() throws IOException {
        URI url = URI.create(server.url());
        try (Wire admin = new Wire(url, adminToken)) {
            admin.call(
                    "POST",
                    Subject.SLUICE + "/principals",
                    object("name", "analyst", "groups", array("analysts")).toString());
            String token = admin.call("POST", Subject.SLUICE + "/principals/analyst/tokens", "{}")
                    .json()
                    .get("token")
                    .asText();
            return new Subject(
                    url,
                    adminToken,
                    token,
                    Optional.of("analyst"),
                    ProcessHandle.of(server.pid()),
                    Optional.of(DatabaseControl.postmaster(folder.path().resolve("postgres/data"))));
        }
    }

    /** The same callers, on a server that has just become ready. */
    Subject restart(Subject before) {
        server.restart();
        return new Subject(
                before.url(),
                before.owner(),
                before.user(),
                before.grantee(),
                ProcessHandle.of(server.pid()),
                before.postmaster());
    }

    String databaseUri() {
        URI jdbc = URI.create(database.jdbcUrl().substring("jdbc:".length()));
        return "postgresql://" + EmbeddedDatabase.USERNAME + ":" + database.password() + "@" + jdbc.getAuthority()
                + jdbc.getPath();
    }

    /** Copies one table's row into new schemas of a thousand, and grants every tenth copy. Through the API this would take an hour.
     * The copies are left out of the search index, whose building would disturb the measurements. Release 0.1.0 has none. */
    void seed(String catalog, int tables) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        database.jdbcUrl(), EmbeddedDatabase.USERNAME, database.password());
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    create temporary table model as
                    select t.* from tables t join namespaces s on s.id = t.schema_id join namespaces c on c.id = s.parent_id
                    where c.name = '%2$s' limit 1;
                    create temporary table schemas as select gen_random_uuid() as id, n from generate_series(0, %1$d / 1000) n;
                    insert into namespaces (id, parent_id, name, name_key, properties, owner, created_by, created_at, updated_by, updated_at)
                    select schemas.id, s.parent_id, 'seeded' || n, 'seeded' || n, '{}', 'admin', 'admin', 0, 'admin', 0
                    from schemas, model join namespaces s on s.id = model.schema_id;
                    insert into tables (
                        id, schema_id, status, name, name_key, owner, type, format, location, contract, columns, details, revision,
                        metadata_counter, latest_version, latest_timestamp, published_version, created_by, created_at, updated_by, updated_at)
                    select gen_random_uuid(), schemas.id, status, 'seeded' || i, 'seeded' || i, owner, type, format, 'file:///seeded/' || i,
                           contract, columns, details, 1, 0, 0, 1, 0, 'admin', 0, 'admin', 0
                    from model, generate_series(1, %1$d) i join schemas on n = i / 1000;
                    insert into grants select id, 'analyst', 'SELECT' from tables where name like 'seeded%%0';
                    do $$ begin delete from search_queue; exception when undefined_table then null; end $$;
                    """.formatted(tables, catalog));
            statement.execute("vacuum analyze");
            statement.execute("checkpoint");
        }
    }

    @Override
    public void close() throws IOException {
        try (folder;
                database) {
            server.close();
        }
    }
}
