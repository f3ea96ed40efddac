package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.spark.support.Lake;
import dev.sluice.spark.support.Spark;
import io.delta.tables.DeltaTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that Spark and deltalake wrote by path move in and out, in whichever store a subclass gives. */
abstract class AdoptionContract {
    abstract Lake lake();

    @Test
    void sparksTableWithEveryOldFeatureMovesInAndOut() throws Exception {
        String path = lake().byPath("by_spark");
        DeltaTable.create(Spark.session())
                .location(lake().hadoopPath("by_spark").toString())
                .addColumn("id", "INT")
                .addColumn("part", "STRING")
                .addColumn(DeltaTable.columnBuilder(Spark.session(), "twice")
                        .dataType("INT")
                        .generatedAlwaysAs("id * 2")
                        .build())
                .partitionedBy("part")
                .property("delta.enableChangeDataFeed", "true")
                .property("delta.columnMapping.mode", "name")
                .property("delta.checkpointInterval", "2")
                .execute();
        sql("ALTER TABLE " + path + " ADD CONSTRAINT positive CHECK (id > 0)");
        insert(path, 1);
        sql("UPDATE " + path + " SET part = 'moved' WHERE id = 1");
        Map<Long, List<String>> history =
                Map.of(0L, List.of(), 1L, List.of(), 2L, List.of("1|p 1|2"), 3L, List.of("1|moved|2"));

        adoptAndCheck("by_spark", history);

        String name = lake().byName("by_spark");
        assertThatThrownBy(() -> insert(name, -1)).hasMessageContaining("positive");
        assertThat(rows("SELECT id, _change_type FROM table_changes('" + name + "', 3)"))
                .containsExactlyInAnyOrder("1|update_preimage", "1|update_postimage", "7|insert");
        assertThat(lake().release("by_spark").get("min-reader-version").asInt()).isEqualTo(2);
        Spark.forgetCachedTables();
        insert(path, 8);
        assertThat(rows("SELECT * FROM " + path)).containsExactlyInAnyOrder("1|moved|2", "7|p 1|14", "8|p 0|16");

        lake().adopt("by_spark");
        assertOtherEnginesRead("by_spark", "1", "7", "8");
    }

    @Test
    void deltalakesTablesMoveInOutAndInAgain() throws Exception {
        lake().deltalake().run("create", List.of(lake().location("plain"), lake().location("rich")));
        assertThat(rows("SELECT min(version) FROM " + Spark.history(lake().byPath("rich"))))
                .containsExactly("2");

        adoptAndCheck("plain", Map.of(0L, List.of(), 1L, List.of("1|p 1")));
        adoptAndCheck("rich", Map.of(2L, List.of("1|p 1|2", "2|p 0|4"), 3L, List.of("1|p 1|2", "2|p 0|4", "3|p 1|6")));
        assertThat(lake().appendWithDeltalake("plain"))
                .singleElement()
                .asString()
                .startsWith("refused");

        lake().release("plain");
        lake().release("rich");
        Spark.forgetCachedTables();
        insert(lake().byPath("plain"), 8);
        assertThat(lake().appendWithDeltalake("plain", "rich")).containsExactly("1 7 8 100", "1 2 3 7 100");

        lake().adopt("plain");
        insert(lake().byName("plain"), 9);
        assertThat(ids(lake().byName("plain"))).containsExactly("1", "7", "8", "9", "100");
        lake().adopt("rich");
        assertOtherEnginesRead("rich", "1", "2", "3", "7", "100");
    }

    @Test
    void adoptionsUnderARunningSparkWriterLoseNoRow() throws Exception {
        String path = createPlain("under_spark");
        AtomicBoolean stop = new AtomicBoolean();
        adoptRepeatedly("under_spark", () -> stop.set(true), () -> {
            List<String> acknowledged = new ArrayList<>();
            for (int id = 1; id < 1_000 && !stop.get(); id++) {
                try {
                    insert(path, id);
                    acknowledged.add(Integer.toString(id));
                } catch (Exception shutOut) {
                    Spark.forgetCachedTables();
                }
            }
            return acknowledged;
        });
    }

    @Test
    void adoptionsUnderARunningDeltalakeWriterLoseNoRow(@TempDir Path folder) throws Exception {
        createPlain("under_deltalake");
        Path stop = folder.resolve("stop");
        adoptRepeatedly(
                "under_deltalake",
                () -> Files.createFile(stop),
                () -> lake().deltalake()
                        .run("keep_appending", List.of(lake().location("under_deltalake"), stop.toString())));
    }

    /** Checks the ids of a managed table with the engines other than Spark that can reach the store. */
    abstract void assertOtherEnginesRead(String table, String... ids) throws Exception;

    /** How often the table changes hands under a running writer. */
    abstract int rounds();

    /** Returns the table's name by path. */
    String createPlain(String table) {
        sql("CREATE TABLE " + lake().byPath(table) + " (id INT, part STRING) USING DELTA");
        lake().register(table);
        return lake().byPath(table);
    }

    static void insert(String table, int id) {
        sql("INSERT INTO " + table + " (id, part) VALUES (" + id + ", 'p " + id % 2 + "')");
    }

    static List<String> ids(String table) {
        return rows("SELECT id FROM " + table + " ORDER BY id");
    }

    /** Leaves the table managed, with the id 7 added. {@code history} has the rows of earlier versions. */
    private void adoptAndCheck(String table, Map<Long, List<String>> history) throws IOException {
        Map<Long, Long> times = lake().commitTimes(table);
        lake().register(table);

        assertThat(lake().adopt(table).get("added-features").toString())
                .isEqualTo("[\"catalogManaged\",\"inCommitTimestamp\",\"vacuumProtocolCheck\"]");

        assertThatThrownBy(() -> insert(lake().byPath(table), 6)).hasMessageContaining("CATALOG_MANAGED");
        String name = lake().byName(table);
        insert(name, 7);
        history.forEach((version, expected) -> {
            assertThat(rows("SELECT * FROM " + name + " VERSION AS OF " + version))
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(rows("SELECT * FROM " + name + " TIMESTAMP AS OF timestamp_millis(" + times.get(version) + ")"))
                    .containsExactlyInAnyOrderElementsOf(expected);
        });
    }

    /** The writer returns the ids that were acknowledged to it. Each round waits for a commit of the writer's. */
    private void adoptRepeatedly(String table, AutoCloseable stop, Callable<List<String>> writer) throws Exception {
        FutureTask<List<String>> writing = new FutureTask<>(writer);
        new Thread(writing).start();
        List<String> handovers = new ArrayList<>();
        try (stop) {
            long released = 0;
            for (int round = 0; round < rounds(); round++) {
                long seen = released;
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> lake().api()
                                        .post(lake().route(table) + "/refresh", Map.of())
                                        .path("version")
                                        .asLong()
                                > seen);
                long adopted = lake().adopt(table).get("version").asLong();
                // Long enough for a write that was under way to reach its commit.
                Thread.sleep(500);
                released = lake().release(table).get("version").asLong();
                assertThat(released).as("no write by path follows an adoption").isEqualTo(adopted + 1);
                handovers.addAll(List.of(adopted + "|ADOPT TABLE", released + "|RELEASE TABLE"));
            }
        }
        List<String> acknowledged = writing.get(2, TimeUnit.MINUTES);

        Spark.forgetCachedTables();
        assertThat(ids(lake().byPath(table)))
                .doesNotHaveDuplicates()
                .containsAll(acknowledged)
                .hasSizeGreaterThanOrEqualTo(rounds());
        assertThat(rows("SELECT version, operation FROM " + Spark.history(lake().byPath(table))))
                .containsAll(handovers);
    }
}
