package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogTest {
    private final Api api = Server.shared().api();

    @Test
    void showAndDrop() {
        sql("CREATE SCHEMA unity.listed COMMENT 'Kept for listing'");
        assertThat(api.get(Api.CLASSIC + "/schemas/unity.listed").get("comment").asText())
                .isEqualTo("Kept for listing");
        assertThat(rows("SHOW SCHEMAS IN unity")).contains("default", "listed");
        assertThat(rows("SHOW TABLES IN unity.listed")).isEmpty();

        sql("CREATE TABLE unity.listed.Kept USING delta AS SELECT 1 AS id");
        sql("CREATE TABLE unity.listed.dropped USING delta AS SELECT 2 AS id");
        assertThat(rows("SHOW TABLES IN unity.listed"))
                .containsExactlyInAnyOrder("listed|Kept|false", "listed|dropped|false");

        sql("DROP TABLE unity.listed.dropped");
        assertThat(rows("SHOW TABLES IN unity.listed")).containsExactly("listed|Kept|false");
        assertThatThrownBy(() -> rows("SELECT * FROM unity.listed.dropped"))
                .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");

        sql("CREATE TABLE unity.listed.dropped USING delta AS SELECT 3 AS id");
        assertThat(rows("SELECT * FROM unity.listed.dropped")).containsExactly("3");

        assertThatThrownBy(() -> sql("DROP SCHEMA unity.listed")).hasMessageContaining("FAILED_PRECONDITION");
        assertThat(rows("SELECT * FROM unity.listed.kept")).containsExactly("1");

        sql("DROP SCHEMA unity.listed CASCADE");
        assertThat(rows("SHOW SCHEMAS IN unity")).contains("default").doesNotContain("listed");
    }

    @Test
    void anExternalTableOutlivesItsName(@TempDir Path folder) {
        sql("CREATE TABLE unity.default.outside (id INT) USING delta LOCATION '" + folder + "'");
        sql("INSERT INTO unity.default.outside VALUES (1), (2)");
        assertThat(rows("SELECT * FROM unity.default.outside")).containsExactlyInAnyOrder("1", "2");

        JsonNode table = api.metadata("unity.default.outside");
        assertThat(table.path("table-type").asText()).isEqualTo("EXTERNAL");
        assertThat(table.path("location").asText()).isEqualTo("file://" + folder);

        sql("DROP TABLE unity.default.outside");
        assertThat(rows("SELECT * FROM delta.`" + folder + "`")).containsExactlyInAnyOrder("1", "2");

        sql("CREATE TABLE unity.default.adopted USING delta LOCATION '" + folder + "'");
        assertThat(rows("SELECT * FROM unity.default.adopted")).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void copyingToAServerWithItsOwnStorageRoot(@TempDir Path root) {
        try (Server other = Server.start(Map.of("SLUICE_STORAGE_ROOT", root.toString()))) {
            other.api().createCatalog("archive");
            Spark.addCatalog("archive", other);
            sql("CREATE SCHEMA archive.copies");
            sql("CREATE TABLE unity.default.original USING delta AS SELECT 1 AS id");

            sql("CREATE TABLE archive.copies.copy USING delta AS SELECT * FROM unity.default.original");
            sql("INSERT INTO archive.copies.copy VALUES (2)");

            assertThat(rows("SELECT * FROM archive.copies.copy")).containsExactlyInAnyOrder("1", "2");
            assertThat(rows("SELECT * FROM unity.default.original")).containsExactly("1");
            assertThat(root.resolve("tables")).isDirectoryRecursivelyContaining("glob:**.parquet");
        }
    }

    @Test
    void theConnectorIsTheOneAskedFor() throws Exception {
        Class<?> connector =
                Spark.session().sessionState().catalogManager().catalog("unity").getClass();
        Path source = Path.of(
                connector.getProtectionDomain().getCodeSource().getLocation().toURI());
        assertThat(source.toRealPath())
                .isEqualTo(Path.of(System.getProperty("connector.jar")).toRealPath());
    }
}
