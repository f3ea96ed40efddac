package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.Export;
import dev.sluice.spark.support.PythonReaders;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark writes managed tables, and every reader must find the same rows in their exports. */
@Tag("full")
class ExportTest {
    private static final String GUARD = "sluiceReadOnlyExport";
    private static final String AWKWARD_ROWS =
            "(1, 'a b'), (2, 'a b'), (3, 'a+b'), (4, 'a+b'), (5, '100%'), (6, '%41'), (7, 'Zürich/東京'), (8, NULL), (9, NULL)";
    private static final List<String> EVERY_READER = List.of("deltalake", "pyarrow", "polars", "duckdb");

    /** The others cannot follow absolute paths or mapped partition columns. */
    private static final List<String> DELTALAKE = List.of("deltalake");

    @TempDir
    static Path exportRoot;

    private static Server server;
    private static Api api;

    private final Map<Long, List<String>> history = new HashMap<>();
    private final SoftAssertions softly = new SoftAssertions();
    private String table;
    private Export manifests;

    @BeforeAll
    static void start() {
        server = Server.start(Map.of("SLUICE_EXPORTS_ROOTS", exportRoot.toString()));
        api = server.api();
        api.createCatalog("exported");
        api.createSchema("exported", "standard");
        api.post(
                Api.CLASSIC + "/schemas",
                Map.of(
                        "catalog_name",
                        "exported",
                        "name",
                        "portable",
                        "properties",
                        Map.of("sluice.table-profile", "portable")));
        Spark.addCatalog("exported", server);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @AfterEach
    void reportEveryDifference() {
        softly.assertAll();
    }

    @Test
    void aPortableTableIsReadByEveryReaderAndThroughManifests() throws Exception {
        create("exported.portable.orders", "");
        manifests = Export.create(api, table, "hive", Map.of("format", "symlink", "location", exportRoot + "/hive"));

        Export beside = liveThroughThreeSourceLogs(EVERY_READER);

        assertThat(beside.settled().at("/reader/features")).isEmpty();
        softly.assertThatThrownBy(() ->
                        sql("ALTER TABLE " + table + " SET TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')"))
                .hasStackTraceContaining("delta.enableDeletionVectors=false");
        softly.assertThatThrownBy(() -> sql("INSERT INTO " + beside.sqlName() + " VALUES (0, 'x', 0)"))
                .hasStackTraceContaining(GUARD);
        softly.assertThatThrownBy(() -> Spark.vacuumAll(beside.sqlName())).hasStackTraceContaining(GUARD);
        assertThat(rows("SELECT * FROM " + table + " VERSION AS OF 4"))
                .containsExactlyInAnyOrderElementsOf(history.get(4L));
        PythonReaders.assumeInstalled();
    }

    @Test
    void aStandardTableKeepsItsDeletionVectorsAndMappedColumns() throws Exception {
        create("exported.standard.orders", ", 'delta.columnMapping.mode' = 'name'");

        Export beside = liveThroughThreeSourceLogs(DELTALAKE);

        assertThat(beside.settled().at("/reader/features"))
                .map(JsonNode::asText)
                .containsExactly("columnMapping", "deletionVectors");
        PythonReaders.assumeInstalled();
    }

    @Test
    void aProtocolGrowsInPlaceAndTheChangeFeedFollows() throws Exception {
        table = "exported.standard.growing";
        write(
                "CREATE TABLE %s (id INT NOT NULL, region STRING) USING delta PARTITIONED BY (region)"
                        + " TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.columnMapping.mode' = 'none', 'delta.randomizeFilePrefixes' = 'false')");
        Export export = exportBeside();
        write("INSERT INTO %s VALUES " + AWKWARD_ROWS);
        assertThat(export.settled().at("/reader/features")).isEmpty();
        write("DELETE FROM %s WHERE id IN (1, 3)");
        write("UPDATE %s SET id = 80 WHERE id = 8");

        assertThat(export.settled().at("/reader/features"))
                .map(JsonNode::asText)
                .containsExactly("deletionVectors");
        assertEveryVersion(export, 0, List.of("deltalake", "polars", "duckdb"));
        assertThat(Spark.session()
                        .read()
                        .format("delta")
                        .option("readChangeFeed", true)
                        .option("startingVersion", 2)
                        .load(export.location())
                        .select("_commit_version", "_change_type", "id", "region")
                        .collectAsList())
                .map(row -> row.mkString("|"))
                .containsExactlyInAnyOrder(
                        "2|delete|1|a b", "2|delete|3|a+b", "3|update_preimage|8|null", "3|update_postimage|80|null");
        PythonReaders.assumeInstalled();
    }

    /** One export elsewhere follows the table's whole life. The one beside it starts anew on each kind of source log. */
    private Export liveThroughThreeSourceLogs(List<String> readers) throws Exception {
        Export elsewhere =
                Export.create(api, table, "elsewhere", Map.of("format", "delta", "location", exportRoot + "/" + table));
        write("INSERT INTO %s VALUES " + AWKWARD_ROWS);
        assertThat(sourceLog()).isDirectoryNotContaining("glob:**.checkpoint.*");
        Export beside = exportBeside();
        write("INSERT INTO %s VALUES (10, 'a b'), (11, 'plain')");
        write("DELETE FROM %s WHERE id IN (1, 5, 8)");
        assertEveryVersion(beside, 1, readers);
        beside.delete();

        write("MERGE INTO %s t USING (SELECT * FROM VALUES (3, 'a+b'), (12, 'new') AS v (id, region)) s ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET id = 30 WHEN NOT MATCHED THEN INSERT *");
        assertThat(sourceLog()).isDirectoryContaining("glob:**04.checkpoint.*").isDirectoryContaining("glob:**00.json");
        beside = exportBeside();
        write("ALTER TABLE %s ADD COLUMN amount INT");
        write("INSERT INTO %s VALUES (13, '100%', 7)");
        assertEveryVersion(beside, 4, readers);
        beside.delete();

        elsewhere.settled();
        deleteSourceCommitsBefore(4);
        beside = exportBeside();
        write("CREATE OR REPLACE TABLE %s USING delta PARTITIONED BY (region)"
                + " AS SELECT * FROM VALUES (20, 'a b', 1), (21, 'é+%', 2) AS t (id, region, amount)");
        assertEveryVersion(beside, 6, readers);
        assertEveryVersion(elsewhere, 0, DELTALAKE);
        return beside;
    }

    private void create(String name, String moreProperties) throws IOException {
        table = name;
        write("CREATE TABLE %s (id INT, region STRING) USING delta PARTITIONED BY (region)"
                + " TBLPROPERTIES ('delta.checkpointInterval' = '4'" + moreProperties + ")");
    }

    private Export exportBeside() {
        Export export = Export.create(api, table, "beside", Map.of("format", "delta"));
        export.settled();
        return export;
    }

    /** Runs a statement on the table, notes its rows, and holds the manifests against them. */
    private void write(String statement) throws IOException {
        sql(statement.replace("%s", table));
        List<String> rows = rows("SELECT * FROM " + table);
        history.put(api.latestVersion(table), rows);
        if (manifests != null) {
            assertThat(manifests.settled().get("state").asText()).isEqualTo("CURRENT");
            softly.assertThat(manifests.manifestRows())
                    .as("manifests after %s", statement)
                    .containsExactlyInAnyOrderElementsOf(rows.stream()
                            .map(row -> row.replaceFirst("^([^|]*\\|[^|]*).*", "$1"))
                            .toList());
        }
    }

    private void assertEveryVersion(Export export, long first, List<String> pythonReaders) throws Exception {
        JsonNode status = export.settled();
        assertThat(status.get("state").asText()).as(status.toString()).isEqualTo("CURRENT");
        assertThat(status.get("first-version").asLong()).isEqualTo(first);
        long last = status.get("exported-version").asLong();
        Spark.forgetCachedTables();
        for (long version = first; version <= last; version++) {
            softly.assertThat(export.sparkRows(version))
                    .as("Spark at %d", version)
                    .containsExactlyInAnyOrderElementsOf(history.get(version));
            softly.assertThat(export.kernelRows(version))
                    .as("Kernel at %d", version)
                    .containsExactlyInAnyOrderElementsOf(history.get(version));
        }
        if (PythonReaders.areInstalled()) {
            assertPythonReads(PythonReaders.report(export.location(), first, last), pythonReaders);
        }
    }

    private void assertPythonReads(JsonNode report, List<String> readers) {
        for (String reader : readers) {
            assertThat(report.get(reader)).isNotEmpty();
            report.get(reader).properties().forEach(version -> {
                softly.assertThat(version.getValue().isArray())
                        .as("%s at %s", reader, version)
                        .isTrue();
                List<String> rows = new ArrayList<>();
                version.getValue().forEach(row -> rows.add(row.asText()));
                softly.assertThat(rows)
                        .as("%s at %s", reader, version.getKey())
                        .containsExactlyInAnyOrderElementsOf(history.get(Long.valueOf(version.getKey())));
            });
        }
        softly.assertThat(report.get("write").asText()).contains(GUARD);
        // deltalake looks at the protocol only once it has found something to delete.
        softly.assertThat(report.get("vacuum").toString()).containsAnyOf(GUARD, "[]");
    }

    private Path sourceLog() {
        return Export.local(api.loadTable(table).at("/metadata/location").asText())
                .resolve("_delta_log");
    }

    private void deleteSourceCommitsBefore(long version) throws IOException {
        try (Stream<Path> files = Files.walk(sourceLog())) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.matches("\\d{20}\\..*") && Long.parseLong(name.substring(0, 20)) < version) {
                    Files.delete(file);
                }
            }
        }
    }
}
