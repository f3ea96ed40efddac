package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.session;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HooksTest {
    private static final String USER_METADATA = "spark.databricks.delta.commitInfo.userMetadata";
    private static final String CATALOG = Api.SLUICE + "/catalogs/governed";

    private final Api api = Server.shared().api();

    @Test
    void theExampleContractsHoldAgainstSpark() throws IOException {
        api.createCatalog("governed");
        api.createSchema("governed", "sales");
        Spark.addCatalog("governed", Server.shared());
        save("/scripts/", "keep-columns.lua");
        save("/actions/", "keep-columns.yaml");
        save("/actions/", "protect-tables.yaml");
        sql(
                "CREATE TABLE governed.sales.ledger (id BIGINT, note STRING) USING delta TBLPROPERTIES ('delta.columnMapping.mode' = 'name')");
        save("/actions/", "require-metadata.yaml");

        assertThatThrownBy(() -> sql("INSERT INTO governed.sales.ledger VALUES (1, 'refused')"))
                .hasMessageContaining("owner is missing; ticket is missing");
        assertThat(api.get(CATALOG + "/runs?status=failed").get("runs"))
                .as("Spark's attempts")
                .hasSize(1);

        String copy = "CREATE TABLE governed.sales.copy USING delta AS SELECT 1 AS id";
        assertThatThrownBy(() -> sql(copy)).hasStackTraceContaining("owner is missing; ticket is missing");

        session().conf().set(USER_METADATA, "{\"owner\": \"finance\", \"ticket\": \"DATA-7\"}");
        try {
            sql(copy);
            sql("INSERT INTO governed.sales.ledger VALUES (2, 'accepted')");
            assertThatThrownBy(() -> sql("ALTER TABLE governed.sales.ledger DROP COLUMN note"))
                    .hasStackTraceContaining("ledger.note must not be dropped");
            assertThatThrownBy(() -> sql("DROP TABLE governed.sales.ledger"))
                    .hasStackTraceContaining("ledger is protected");
            sql("INSERT INTO governed.sales.ledger VALUES (3, 'healthy')");
        } finally {
            session().conf().unset(USER_METADATA);
        }

        Spark.forgetCachedTables();
        assertThat(rows("SELECT * FROM governed.sales.ledger")).containsExactlyInAnyOrder("2|accepted", "3|healthy");
        assertThat(api.latestVersion("governed.sales.ledger")).isEqualTo(2);
    }

    private void save(String route, String example) throws IOException {
        Path file = Path.of(System.getProperty("build.directory"), "../../../../examples/hooks", example);
        api.succeed("PUT", CATALOG + route + example, Files.readString(file));
    }
}
