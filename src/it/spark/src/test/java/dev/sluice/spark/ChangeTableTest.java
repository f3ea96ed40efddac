package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.forgetCachedTables;
import static dev.sluice.spark.support.Spark.history;
import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ChangeTableTest {
    private final Api api = Server.shared().api();

    @BeforeAll
    static void createSchema() {
        sql("CREATE SCHEMA unity.changed");
    }

    @Test
    void insertUpdateDeleteMergeAndTimeTravel() throws IOException {
        String table = "unity.changed.stock";
        sql("CREATE TABLE " + table + " (id INT, item STRING) USING delta");

        sql("INSERT INTO " + table + " VALUES (1, 'nut'), (2, 'bolt'), (3, 'nail')");
        assertTable(table, 1, "1|nut", "2|bolt", "3|nail");

        sql("UPDATE " + table + " SET item = 'screw' WHERE id = 2");
        assertTable(table, 2, "1|nut", "2|screw", "3|nail");

        sql("DELETE FROM " + table + " WHERE id = 1");
        assertTable(table, 3, "2|screw", "3|nail");

        sql("MERGE INTO " + table + " t USING (VALUES (3, 'pin'), (4, 'rivet') AS v(id, item)) s ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
        assertTable(table, 4, "2|screw", "3|pin", "4|rivet");
        assertThat(KernelTable.open(api, table).rows()).containsExactlyInAnyOrder("2|screw", "3|pin", "4|rivet");

        assertThat(rows("SELECT * FROM " + table + " VERSION AS OF 1"))
                .containsExactlyInAnyOrder("1|nut", "2|bolt", "3|nail");
        String deletedAt = rows("SELECT string(timestamp) FROM " + history(table) + " WHERE version = 3")
                .get(0);
        assertThat(rows("SELECT * FROM " + table + " TIMESTAMP AS OF '" + deletedAt + "'"))
                .containsExactlyInAnyOrder("2|screw", "3|nail");
    }

    @Test
    void alterColumnsPropertiesAndComment() {
        String table = "unity.changed.altered";
        sql("CREATE TABLE " + table + " USING delta TBLPROPERTIES ('delta.columnMapping.mode' = 'name')"
                + " AS SELECT 1 AS id, 'one' AS name");

        sql("ALTER TABLE " + table + " ADD COLUMN size INT");
        assertTable(table, 1, "1|one|null");

        sql("ALTER TABLE " + table + " RENAME COLUMN name TO label");
        assertThat(rows("SELECT label FROM " + table)).containsExactly("one");

        sql("ALTER TABLE " + table + " DROP COLUMN id");
        assertTable(table, 3, "one|null");
        assertThat(api.metadata(table).path("columns").findValuesAsText("name")).containsExactly("label", "size");

        sql("ALTER TABLE " + table + " SET TBLPROPERTIES ('team' = 'sales', 'delta.enableChangeDataFeed' = 'true')");
        assertTable(table, 4, "one|null");
        assertThat(api.metadata(table).at("/properties/team").asText()).isEqualTo("sales");
        assertThat(api.metadata(table)
                        .at("/properties/delta.feature.changeDataFeed")
                        .asText())
                .isEqualTo("supported");

        sql("ALTER TABLE " + table + " UNSET TBLPROPERTIES ('team')");
        assertTable(table, 5, "one|null");
        assertThat(api.metadata(table).required("properties").has("team")).isFalse();

        sql("COMMENT ON TABLE " + table + " IS 'altered'");
        assertTable(table, 6, "one|null");
        assertThat(api.get(Api.CLASSIC + "/tables/" + table).path("comment").asText())
                .isEqualTo("altered");
    }

    @Test
    void anAlterThatWouldRuinTheTableIsRefused() {
        String table = "unity.changed.guarded";
        sql("CREATE TABLE " + table + " USING delta AS SELECT 1 AS id");

        assertThatThrownBy(() -> sql("ALTER TABLE " + table + " UNSET TBLPROPERTIES ('io.unitycatalog.tableId')"))
                .hasStackTraceContaining("io.unitycatalog.tableId");

        sql("INSERT INTO " + table + " VALUES (2)");
        assertTable(table, 1, "1", "2");
    }

    @Test
    void writingPastACheckpoint() throws IOException {
        String table = "unity.changed.long_lived";
        sql("CREATE TABLE " + table + " (id INT) USING delta TBLPROPERTIES ('delta.checkpointInterval' = '3')");
        for (int id = 1; id <= 4; id++) {
            sql("INSERT INTO " + table + " VALUES (" + id + ")");
        }

        Path log = Path.of(URI.create(api.metadata(table).path("location").asText()))
                .resolve("_delta_log");
        assertThat(log).isDirectoryContaining("glob:**/00000000000000000003.checkpoint.*");
        forgetCachedTables();
        assertTable(table, 4, "1", "2", "3", "4");
        assertThat(KernelTable.open(api, table).rows()).containsExactlyInAnyOrder("1", "2", "3", "4");
    }

    private void assertTable(String table, long version, String... expected) {
        assertThat(rows("SELECT * FROM " + table)).containsExactlyInAnyOrder(expected);
        assertThat(api.latestVersion(table)).as("the server's latest version").isEqualTo(version);
    }
}
