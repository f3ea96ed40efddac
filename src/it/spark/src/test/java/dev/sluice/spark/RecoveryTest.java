package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.Postgres;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The database goes back to version 1 of a table that Spark has written up to version 4. The server stays up. */
class RecoveryTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Postgres first = new Postgres();
    private final Postgres second = new Postgres();
    private Server server;
    private String table;

    RecoveryTest() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        try (first;
                second) {
            if (server != null) {
                server.close();
            }
        }
    }

    @Test
    void afterAnAsynchronousStandbyIsPromoted() throws IOException {
        first.startEmpty();
        second.startAsStandbyOf(first);
        createTableIn("promoted");
        String position = first.sql("select pg_current_wal_lsn()");
        awaitOnStandby("select pg_last_wal_replay_lsn() >= '" + position + "'");
        second.sql("alter system set primary_conninfo = ''");
        second.sql("select pg_reload_conf()");
        awaitOnStandby("select not exists (select from pg_stat_wal_receiver)");
        writeAndPublishMore();

        first.crash();
        second.run("pg_ctl", "promote");

        assertRefusedUntilRecovered();
    }

    @Test
    void afterAnOlderDumpIsRestored(@TempDir Path folder) throws IOException {
        String dump = folder.resolve("sluice.dump").toString();
        first.startEmpty();
        createTableIn("restored");
        first.run("pg_dump", "--format=custom", "--file=" + dump);
        writeAndPublishMore();

        second.startEmpty();
        second.run("pg_restore", "--no-owner", "--dbname=postgres", dump);
        first.crash();

        assertRefusedUntilRecovered();
    }

    private void createTableIn(String catalog) {
        server = Server.start(Map.of(
                "QUARKUS_DATASOURCE_JDBC_URL",
                "jdbc:postgresql://%s,%s/postgres?targetServerType=primary"
                        .formatted(first.address(), second.address()),
                "QUARKUS_DATASOURCE_USERNAME",
                Postgres.USER));
        server.api().createCatalog(catalog);
        server.api().createSchema(catalog, "sales");
        Spark.addCatalog(catalog, server);
        table = catalog + ".sales.orders";
        sql("CREATE TABLE " + table + " (id INT) USING DELTA");
        sql("INSERT INTO " + table + " VALUES (1)");
    }

    private void writeAndPublishMore() {
        sql("INSERT INTO " + table + " VALUES (2)");
        sql("ALTER TABLE " + table + " ADD COLUMN note STRING");
        sql("INSERT INTO " + table + " VALUES (3, 'published')");
        await("publishing")
                .atMost(PATIENCE)
                .until(() -> server.api().loadTable(table).required("commits").isEmpty());
    }

    private void assertRefusedUntilRecovered() {
        Api api = server.api();
        await("the server to reach the other database")
                .atMost(PATIENCE)
                .untilAsserted(() -> assertThat(api.latestVersion(table)).isEqualTo(1));

        // The first write is by a session that remembers version 4, and the second by one that knows only the
        // catalog's.
        assertWriteIsRefused();
        Spark.forgetCachedTables();
        assertWriteIsRefused();
        assertThat(api.latestVersion(table)).isEqualTo(1);

        JsonNode recovered = api.post(Api.SLUICE + "/recover", Map.of()).required("recovered");
        assertThat(recovered).hasSize(1);
        assertThat(recovered.at("/0/from-version").asLong()).isEqualTo(1);
        assertThat(recovered.at("/0/to-version").asLong()).isEqualTo(4);

        assertThat(rows("SELECT * FROM " + table)).containsExactlyInAnyOrder("1|null", "2|null", "3|published");
        sql("INSERT INTO " + table + " VALUES (4, 'recovered')");
        Spark.forgetCachedTables();
        assertThat(rows("SELECT * FROM " + table))
                .containsExactlyInAnyOrder("1|null", "2|null", "3|published", "4|recovered");
        assertThat(api.latestVersion(table)).isEqualTo(5);
        assertThat(api.metadata(table).at("/columns/fields").findValuesAsText("name"))
                .containsExactly("id", "note");
    }

    private void assertWriteIsRefused() {
        assertThatThrownBy(() -> sql("INSERT INTO " + table + " (id) VALUES (99)"))
                .hasStackTraceContaining("POST /api/sluice/v1/recover");
    }

    private void awaitOnStandby(String condition) {
        await(condition).atMost(PATIENCE).until(() -> second.sql(condition).equals("t"));
    }
}
