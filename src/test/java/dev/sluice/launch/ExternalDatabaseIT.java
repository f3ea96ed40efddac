package dev.sluice.launch;

import static dev.sluice.hooks.TestHooks.lua;
import static dev.sluice.hooks.TestHooks.webhook;
import static dev.sluice.launch.RefusedStartIT.assertRefusal;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.hooks.TestHooks;
import dev.sluice.postgres.embedded.InstalledPostgres;
import dev.sluice.postgres.embedded.Standby;
import dev.sluice.testing.Api;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.Updates;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A database that an operator brings either works, or is refused at the start and left as it was. */
@Tag("full")
class ExternalDatabaseIT {
    private static final String URL = "QUARKUS_DATASOURCE_JDBC_URL";
    private static final String TABLES = "select tablename from pg_tables where schemaname = 'public'";

    /** PgBouncer itself sets the two that are left out, anew for each client. */
    private static final String SESSION_STATE = """
            select name from pg_settings where source = 'session' and name not in ('application_name', 'DateStyle')
            union all select statement from pg_prepared_statements""";

    @AutoClose
    private static final TestDatabase POSTGRES = TestDatabase.start();

    private final String name = Api.uniqueName("db");

    @AutoClose
    private final ServerProcess server = new ServerProcess()
            .database(POSTGRES)
            .env("SLUICE_DROP_RETENTION", "PT0S")
            .env("SLUICE_HOOKS_ALLOWED_HOSTS", "127.0.0.1");

    @Test
    void postgres13Works(@TempDir Path folder) throws IOException {
        try (InstalledPostgres.Server oldest = new InstalledPostgres(13).start(folder)) {
            assertThat(Jdbc.column(Jdbc.at(oldest.jdbcUrl(), POSTGRES), "show server_version"))
                    .singleElement()
                    .asString()
                    .startsWith("13.");
            assertWorks(oldest.jdbcUrl());
        }
    }

    @Test
    void postgres12IsRefused(@TempDir Path folder) throws IOException {
        try (InstalledPostgres.Server old = new InstalledPostgres(12).start(folder)) {
            assertRefused(old.jdbcUrl(), "runs PostgreSQL 12", "13 or later");
        }
    }

    @Test
    void aPoolerInSessionModeWorks() throws IOException {
        createDatabase("");
        try (PgBouncer pooler = new PgBouncer(POSTGRES, "pool_mode = session")) {
            assertWorks(urlAt(pooler.port()));

            assertThat(Jdbc.column(Jdbc.at(urlAt(pooler.port()), POSTGRES), SESSION_STATE))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"transaction, 0, 1", "transaction, 0, 3", "transaction, 1, 2", "transaction, 1, 3", "statement, 0, 1"})
    void aPoolerThatSharesSessionsIsRefused(String mode, int roundRobin, int sessions) throws Exception {
        createDatabase("");
        try (PgBouncer pooler = new PgBouncer(POSTGRES, "pool_mode = " + mode, "server_round_robin = " + roundRobin)) {
            DataSource pooled = Jdbc.at(urlAt(pooler.port()), POSTGRES);
            openSessions(pooled, sessions);

            assertRefused(urlAt(pooler.port()), "pooler in transaction or statement mode", "pool_mode = session");

            for (int session = 0; session < sessions; session++) {
                assertThat(Jdbc.column(pooled, SESSION_STATE)).isEmpty();
            }
        }
    }

    @Test
    void aStandbyIsRefused() throws IOException {
        createDatabase("");
        try (Standby standby = new Standby(POSTGRES)) {
            assertRefused(urlAt(standby.port()), "read-only standby", "targetServerType=primary");
        }
    }

    @Test
    void aReadOnlyDatabaseIsRefused() {
        createDatabase("");
        set("default_transaction_read_only = on");

        assertRefused(urlAt(POSTGRES.port()), "is read-only", "default_transaction_read_only");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LATIN1", "SQL_ASCII"})
    void anotherEncodingIsRefused(String encoding) {
        createDatabase("encoding '%s' locale_provider libc locale 'C' template template0".formatted(encoding));

        assertRefused(urlAt(POSTGRES.port()), "has the encoding " + encoding, "--encoding=UTF8");
    }

    /** Every test database has fsync off. PackagedServerIT shows that a durable one gets no warning. */
    @Test
    void settingsThatLoseCommitsInACrashGetWarnings() {
        createDatabase("");
        set("synchronous_commit = off");

        assertThat(server.env(URL, urlAt(POSTGRES.port())).start().output())
                .containsPattern("WARN .* fsync off")
                .containsPattern("WARN .* synchronous_commit off");
    }

    @Test
    void commitsThatDoNotWaitForTheSynchronousStandbyGetAWarning() throws IOException {
        try (TestDatabase primary = TestDatabase.start();
                Standby standby = new Standby(primary)) {
            standby.makeSynchronous();
            Jdbc.execute(primary.dataSource(), "alter role current_user set synchronous_commit = local");

            assertThat(server.database(primary).start().output()).containsPattern("WARN .* synchronous_commit local");
            server.stop();
        }
    }

    private void assertRefused(String url, String... words) {
        assertRefusal(server.env(URL, url)).contains(words);
        assertThat(Jdbc.column(Jdbc.at(url, POSTGRES), TABLES)).isEmpty();
    }

    /** Migrates, commits, runs both kinds of hook, publishes, drops and purges. */
    private void assertWorks(String url) {
        Api api = Api.at(server.env(URL, url).start().url());
        TestSchema schema = api.newSchema();
        ManagedTable table = schema.managedTable("orders");
        TestHooks hooks = TestHooks.of(schema);
        try (Receiver receiver = new Receiver()) {
            hooks.save("gate", lua("pre-commit", "error('closed')"));
            assertInvalid(table.propose().send(), "closed");
            hooks.save("gate", webhook("post-commit", receiver.url()));

            // The driver prepares a statement on the server at its fifth use.
            for (int commit = 1; commit <= 10; commit++) {
                table.commit(Updates.setProperties("note", "zażółć 日本 " + commit));
            }

            assertThat(table.property("note")).isEqualTo("zażółć 日本 10");
            receiver.awaitRequests(10);
            hooks.awaitRun("");
        }
        table.awaitPublished();
        assertThat(table.log().published(10)).exists();

        table.delete().then().statusCode(204);
        await("the purge")
                .atMost(Duration.ofMinutes(1))
                .until(() -> Files.notExists(Path.of(URI.create(table.location())))
                        && ok(api.sluice().get("/tasks")).get("tasks").isEmpty());
        server.stop();
        assertThat(server.output()).doesNotContain("ERROR", "synchronous_commit");
    }

    /** Each open transaction takes another of the pooler's sessions, and all are idle afterwards. */
    private static void openSessions(DataSource pooled, int count) throws SQLException {
        try (Connection connection = pooled.getConnection();
                Statement statement = connection.createStatement()) {
            if (count == 1) {
                statement.execute("select");
            } else {
                statement.execute("begin");
                openSessions(pooled, count - 1);
                statement.execute("commit");
            }
        }
    }

    private void createDatabase(String options) {
        Jdbc.execute(POSTGRES.dataSource(), "create database " + name + " " + options);
    }

    private void set(String setting) {
        Jdbc.execute(POSTGRES.dataSource(), "alter database " + name + " set " + setting);
    }

    private String urlAt(int port) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + name;
    }
}
