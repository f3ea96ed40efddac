package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.Deltalake;
import dev.sluice.spark.support.DuckDb;
import dev.sluice.spark.support.Export;
import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Lake;
import dev.sluice.spark.support.Maintenance;
import dev.sluice.spark.support.PythonReaders;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import dev.sluice.spark.support.StallingDisk;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adoption, release and take-over on local disk. */
class AdoptionTest extends AdoptionContract {
    private static Lake lake;

    @BeforeAll
    static void createSchema(@TempDir Path folder) throws IOException {
        Deltalake.assumeInstalled();
        Api api = Server.shared().api();
        api.createSchema("unity", "adoption");
        lake = new Lake(api, "unity.adoption", "file://" + folder.toRealPath(), new Deltalake(Map.of()));
    }

    @Override
    Lake lake() {
        return lake;
    }

    @Override
    void assertOtherEnginesRead(String table, String... ids) throws Exception {
        assertThat(DuckDb.orSkip().rows("SELECT id FROM " + lake.byName(table) + " ORDER BY id"))
                .containsExactly(ids);
    }

    @Override
    int rounds() {
        return 4;
    }

    @Test
    void aWriteByPathThatIsUnderWayFailsInsteadOfForkingTheLog() {
        String path = createPlain("in_flight");
        UDF1<Integer, Integer> adopt =
                id -> lake.adopt("in_flight").get("version").asInt();
        Spark.session().udf().register("adopt", adopt, DataTypes.IntegerType);

        assertThatThrownBy(() -> sql("INSERT INTO " + path + " SELECT adopt(int(id)), 'p' FROM range(1)"))
                .hasMessageContaining("METADATA_CHANGED");

        insert(lake.byName("in_flight"), 1);
        assertThat(lake.api().latestVersion(lake.byName("in_flight"))).isEqualTo(2);
    }

    @Test
    void aJobThatStallsAfterItsLastCheckFails() {
        String insert = "INSERT INTO " + createPlain("stalled") + " VALUES (1, 'p')";

        assertThatThrownBy(() -> StallingDisk.sql(insert, draft -> lake.adopt("stalled")))
                .isInstanceOf(FileNotFoundException.class);

        Spark.forgetCachedTables();
        insert(lake.byName("stalled"), 2);
        assertThat(ids(lake.byName("stalled"))).containsExactly("2");
    }

    @Test
    void aJobThatOverwritesTheAdoptionBehindACheckpointKeepsItsRows() {
        String name = lake.byName("overwritten");
        overwriteAdoption("overwritten", "INSERT INTO " + createPlain("overwritten") + " VALUES (1, 'p')", draft -> {
            KernelTable.open(lake.api(), name).append("{\"id\": 2}");
            new Maintenance(lake.api(), name).run("checkpoint");
        });

        assertThatThrownBy(() -> insert(name, 3)).hasStackTraceContaining("overwritten the commit");
        lake.release("overwritten");
        lake.adopt("overwritten");

        Spark.forgetCachedTables();
        insert(name, 4);
        assertThat(ids(name)).containsExactly("1", "2", "4");
        assertThat(ids(name + " VERSION AS OF 1")).containsExactly("1");
    }

    @Test
    void aLateUpdateOfCompactedFilesIsSetAsideAndDoublesNoRow() throws Exception {
        String path = createPlain("conflicting");
        insert(path, 1);
        insert(path, 3);
        overwriteAdoption(
                "conflicting",
                "UPDATE " + path + " SET id = 5 WHERE id = 1",
                draft -> new Maintenance(lake.api(), lake.byName("conflicting")).run("compact"));
        String release = lake.route("conflicting") + "/release";

        assertThat(lake.api()
                        .send("POST", release, Map.of("late-write", "KEEP", "writers-stopped", true))
                        .body()
                        .toString())
                .contains("replace the same files");
        lake.api().post(release, Map.of("late-write", "SET_ASIDE", "writers-stopped", true));

        assertThat(ids(path)).containsExactly("1", "3");
        assertThat(ids(path + " VERSION AS OF 3")).containsExactly("1", "3");
        assertThat(lake.appendWithDeltalake("conflicting")).containsExactly("1 3 100");
    }

    @Test
    void aLateInsertIsKeptBeforeANewCommentAndLeavesATableThatEnginesWrite() throws Exception {
        String path = createPlain("altered");
        overwriteAdoption("altered", "INSERT INTO " + path + " VALUES (1, 'p')", draft -> {
            Spark.forgetCachedTables();
            // The stalled thread is inside a transaction.
            CompletableFuture.runAsync(() -> Spark.sql("COMMENT ON TABLE " + lake.byName("altered") + " IS 'Orders'"))
                    .join();
        });

        lake.release("altered");

        insert(path, 2);
        assertThat(lake.appendWithDeltalake("altered")).containsExactly("1 2 100");
    }

    @Test
    void duckDbAndAnExportReadAnAdoptedTableAndOldReadersAReleasedOne() throws Exception {
        insert(createPlain("for_readers"), 1);
        String name = lake.byName("for_readers");
        lake.adopt("for_readers");
        insert(name, 2);

        assertOtherEnginesRead("for_readers", "1", "2");
        Export export = Export.create(lake.api(), name, "plain", Map.of("format", "delta"));
        export.settled();
        assertThat(ids(export.sqlName())).containsExactly("1", "2");

        long released = lake.release("for_readers").get("version").asLong();
        JsonNode report = PythonReaders.report(lake.location("for_readers"), released, released);
        assertThat(List.of("deltalake", "pyarrow", "polars", "duckdb"))
                .allSatisfy(reader -> assertThat(report.get(reader).get(Long.toString(released)))
                        .as("%s", report)
                        .map(JsonNode::asText)
                        .containsExactlyInAnyOrder("1|p 1", "2|p 0"));
    }

    @Test
    void aShallowCloneIsRefusedAlsoWhenOnlyASidecarShowsIt() {
        String source = lake.byPath("source");
        sql(
                "CREATE TABLE " + source
                        + " USING DELTA TBLPROPERTIES ('delta.checkpointPolicy' = 'v2', 'delta.checkpointInterval' = '1') AS SELECT 1 AS id, 'p' AS part");
        sql("CREATE TABLE " + lake.byPath("clone") + " SHALLOW CLONE " + source);
        insert(lake.byPath("clone"), 2);
        lake.register("clone");

        Api.Reply reply = lake.api().send("POST", lake.route("clone") + "/adopt", null);

        assertThat(Export.local(lake.location("clone")).resolve("_delta_log/_sidecars"))
                .isNotEmptyDirectory();
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.body().toString()).contains("shallow clone", "/source/");
    }

    @Test
    void aTableThatSparkCreatedAsManagedCanBeReleased() throws Exception {
        String name = lake.byName("native");
        sql("CREATE TABLE " + name + " (id INT, part STRING) USING DELTA");
        insert(name, 1);

        JsonNode reply = lake.release("native");

        assertThat(reply.get("writer-features").toString())
                .contains("rowTracking")
                .doesNotContain("catalogManaged");
        String location = reply.get("location").asText();
        Spark.forgetCachedTables();
        insert(name, 2);
        sql("ALTER TABLE delta.`" + location + "` DROP FEATURE rowTracking");
        assertThat(lake.deltalake().run("append_and_read", List.of(location))).containsExactly("1 2 100");

        lake.adopt("native");
        insert(name, 3);
        assertThat(ids(name)).containsExactly("1", "2", "3", "100");
    }

    @Test
    void anotherServersTableIsTakenOverWithItsUnpublishedCommits() throws IOException {
        // Kernel never publishes, and nor does a server that does not verify.
        try (Server other = Server.start(Map.of("SLUICE_COMMITS_VERIFY", "false"))) {
            KernelTable theirs = KernelTable.create(
                    other.api(), "unity.default.theirs", new StructType().add("id", IntegerType.INTEGER));
            theirs.append("{\"id\": 1}");
            theirs.append("{\"id\": 2}");
            JsonNode loaded = other.api().loadTable("unity.default.theirs");
            assertThat(loaded.get("commits")).hasSize(2);

            lake.api()
                    .post(
                            lake.route("taken") + "/take-over",
                            Map.of("location", loaded.at("/metadata/location"), "commits", loaded.get("commits")));

            String name = lake.byName("taken");
            sql("INSERT INTO " + name + " VALUES (3)");
            assertThat(ids(name)).containsExactly("1", "2", "3");
            assertThat(ids(name + " VERSION AS OF 1")).containsExactly("1");
        }
    }

    /** The job keeps its commit in memory, as it does on S3. */
    private static void overwriteAdoption(String table, String job, StallingDisk.Stall afterAdoption) {
        StallingDisk.sql(job, draft -> {
            byte[] commit = Files.readAllBytes(draft);
            lake.adopt(table);
            afterAdoption.over(draft);
            Files.write(draft, commit);
        });
        Spark.forgetCachedTables();
    }
}
