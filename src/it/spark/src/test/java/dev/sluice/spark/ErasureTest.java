package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.DuckDb;
import dev.sluice.spark.support.Export;
import dev.sluice.spark.support.Maintenance;
import dev.sluice.spark.support.Server;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The recipe in docs/maintenance.md. */
class ErasureTest {
    /** It is the greatest value of its column, so that the log's statistics have it too. */
    private static final String MARKER = "zz-erase-me";

    private final Api api = Server.shared().api();

    @ParameterizedTest
    @ValueSource(strings = {"standard", "portable"})
    void aDeletedValueIsInNoFileUnderTheTable(String profile) throws Exception {
        String schema = "erased_" + profile;
        String table = "unity." + schema + ".people";
        api.post(
                Api.CLASSIC + "/schemas",
                Map.of("catalog_name", "unity", "name", schema, "properties", Map.of("sluice.table-profile", profile)));
        sql("CREATE TABLE " + table + " (id INT, name STRING, note STRING) USING delta"
                + " TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.checkpointInterval' = '2')");
        sql("INSERT INTO " + table + " VALUES (1, 'ann', ''), (2, '" + MARKER + "', '')");
        if (profile.equals("standard")) {
            sql("INSERT INTO " + table + " VALUES (3, 'bob', '" + MARKER + "')");
            sql("ALTER TABLE " + table + " DROP COLUMN note");
        } else {
            sql("INSERT INTO " + table + " VALUES (3, 'bob', '')");
        }
        sql("DELETE FROM " + table + " WHERE name = '" + MARKER + "'");
        Path folder = Export.local(api.metadata(table).get("location").asText());
        awaitPublished(folder.resolve("_delta_log"), api.latestVersion(table));
        assertThat(String.join(" ", filesWithMarker(folder)))
                .contains("part-", "_sidecars/", "_staged_commits/", "001.json");

        Maintenance maintenance = new Maintenance(api, table);
        int rewritten = maintenance.run("apply-deletes").get("files-removed").asInt();
        if (profile.equals("standard")) {
            assertThat(rewritten).isPositive();
        }
        maintenance.force("vacuum", Duration.ZERO);
        maintenance.force("clean-log", Duration.ZERO);

        assertThat(filesWithMarker(folder.getParent())).isEmpty();
        // This session still has the table cached, with log files that are now gone.
        sql("INSERT INTO " + table + " (id, name) VALUES (4, 'eve')");
        assertThat(rows("SELECT id, name FROM " + table)).containsExactlyInAnyOrder("1|ann", "3|bob", "4|eve");
        assertThat(DuckDb.orSkip().rows("SELECT id, name FROM " + table + " ORDER BY id"))
                .containsExactly("1|ann", "3|bob", "4|eve");
    }

    /** Spark publishes a commit after its statement has returned, through temporary files that it then renames. */
    private static void awaitPublished(Path log, long version) {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            assertThat(log.resolve("%020d.json".formatted(version))).exists();
            assertThat(log).isDirectoryNotContaining("glob:**.{tmp,tmp.crc}");
        });
    }

    private static List<String> filesWithMarker(Path folder) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file, StandardCharsets.ISO_8859_1).contains(MARKER)
                        || decoded(file).contains(MARKER)) {
                    found.add(folder.relativize(file).toString());
                }
            }
        }
        return found;
    }

    /** Compression could hide the marker from a search of the bytes. */
    private static String decoded(Path file) throws IOException {
        StringBuilder rows = new StringBuilder();
        if (file.toString().endsWith(".parquet")) {
            try (ParquetReader<Group> reader = ParquetReader.builder(
                            new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
                    .build()) {
                for (Group row = reader.read(); row != null; row = reader.read()) {
                    rows.append(row);
                }
            }
        }
        return rows.toString();
    }
}
