package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spark.support.Deltalake;
import dev.sluice.spark.support.DuckDb;
import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Lake;
import dev.sluice.spark.support.Maintenance;
import dev.sluice.spark.support.Minio;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Adoption and release on MinIO. */
@Tag("full")
class AdoptionOnS3Test extends AdoptionContract {
    private static Minio minio;
    private static Server server;
    private static Lake lake;

    @BeforeAll
    static void start() throws IOException {
        Minio.assumeInstalled();
        Deltalake.assumeInstalled();
        minio = new Minio();
        server = Server.start(minio.serverEnvironment());
        server.api().createCatalog("moving");
        server.api().createSchema("moving", "sales");
        server.api().createSchema("moving", "default"); // DuckDB reads no managed table without its default schema.
        Spark.addCatalog("moving", server);
        minio.hadoopKeys().forEach(Spark.session().conf()::set);
        lake = new Lake(server.api(), "moving.sales", "s3://lake/outside", new Deltalake(minio.clientEnvironment()));
    }

    @AfterAll
    static void stop() throws IOException {
        if (server != null) {
            server.close();
        }
        if (minio != null) {
            minio.hadoopKeys().keySet().forEach(Spark.session().conf()::unset);
            // Hadoop caches its client of the bucket, with these keys and this port.
            files().close();
            minio.close();
        }
    }

    @Override
    Lake lake() {
        return lake;
    }

    /** Kernel has nothing but the credential that the server vends. */
    @Override
    void assertOtherEnginesRead(String table, String... ids) throws Exception {
        assertThat(KernelTable.open(server.api(), lake.byName(table)).rows())
                .map(row -> row.split("\\|", 2)[0])
                .containsExactlyInAnyOrder(ids);
        String location =
                server.api().metadata(lake.byName(table)).get("location").asText();
        assertThat(DuckDb.orSkip().rows("SELECT id FROM " + lake.byName(table), server, "moving", minio, location))
                .containsExactlyInAnyOrder(ids);
    }

    @Override
    int rounds() {
        return 2;
    }

    @Test
    void aJobThatOverwritesTheAdoptionKeepsItsRowsAndCannotGoOn() throws Exception {
        String path = createPlain("overwritten");
        Stalled lateInsert = stall("overwritten", 1, "INSERT INTO " + path + " VALUES (1, 'p')");
        lake.adopt("overwritten");
        insert(lake.byName("overwritten"), 2);

        lateInsert.land();

        assertThatThrownBy(() -> insert(path, 3)).hasMessageContaining("CATALOG_MANAGED");
        lake.release("overwritten");
        Spark.forgetCachedTables();
        insert(path, 4);
        assertThat(lake.appendWithDeltalake("overwritten")).containsExactly("1 2 4 100");
    }

    @Test
    void aRowThatLandsBehindAReleasedTablesCheckpointOutlastsSparksVacuum() throws Exception {
        String path = createPlain("hidden");
        Stalled lateInsert = stall("hidden", 1, "INSERT INTO " + path + " VALUES (1, 'p')");
        lake.adopt("hidden");
        new Maintenance(lake.api(), lake.byName("hidden")).run("checkpoint");
        assertThat(lake.api()
                        .send("POST", lake.route("hidden") + "/release", Map.of())
                        .status())
                .isEqualTo(400);
        lake.release("hidden");

        // The server gets no chance to see the write while its file is there.
        Spark.vacuumAll(path);
        assertThat(files().listStatus(lake.hadoopPath("hidden"))).noneMatch(FileStatus::isFile);
        lateInsert.land();
        lake.release("hidden");

        Spark.forgetCachedTables();
        assertThat(ids(path)).containsExactly("1");
        assertThat(lake.appendWithDeltalake("hidden")).containsExactly("1 100");
    }

    /** Spark's RESTORE always states the metadata, so it conflicts with the seal. */
    @Test
    void aRestoreThatLandsBehindAReleasedTablesCheckpointCanRunAgainAfterSparksVacuum() throws Exception {
        String path = createPlain("restored");
        insert(path, 1);
        sql("INSERT OVERWRITE " + path + " VALUES (2, 'p')");
        String job = "RESTORE TABLE " + path + " TO VERSION AS OF 1";
        Stalled restore = stall("restored", 3, job);
        lake.adopt("restored");
        new Maintenance(lake.api(), lake.byName("restored")).run("checkpoint");
        lake.release("restored");

        Spark.vacuumAll(path);
        assertThat(files().listStatus(lake.hadoopPath("restored")))
                .filteredOn(FileStatus::isFile)
                .hasSize(1);
        restore.land();
        lake.api()
                .post(lake.route("restored") + "/release", Map.of("late-write", "SET_ASIDE", "writers-stopped", true));

        Spark.forgetCachedTables();
        assertThat(ids(path)).containsExactly("2");
        sql(job);
        assertThat(ids(path)).containsExactly("1");
        assertThat(lake.appendWithDeltalake("restored")).containsExactly("1 100");
    }

    @Test
    void aRowThatAReleaseHasKeptOutlastsASecondJobAndSparksVacuum() throws Exception {
        String path = createPlain("twice");
        Stalled first = stall("twice", 1, "INSERT INTO " + path + " VALUES (1, 'p')");
        Stalled second = stall("twice", 1, "INSERT INTO " + path + " VALUES (2, 'p')");
        lake.adopt("twice");
        insert(lake.byName("twice"), 3);
        Instant afterThird = Instant.now();
        first.land();
        lake.release("twice");

        second.land();
        Spark.vacuumAll(path);
        assertThat(ids(path)).containsExactly("1", "2", "3");
        lake.release("twice");

        Spark.forgetCachedTables();
        assertThat(lake.appendWithDeltalake("twice")).containsExactly("1 2 3 100");
        lake.adopt("twice");
        Spark.forgetCachedTables();
        assertThat(ids(lake.byName("twice") + " TIMESTAMP AS OF '" + afterThird + "'"))
                .containsExactly("1", "2", "3");
        assertOtherEnginesRead("twice", "1", "2", "3", "100");
    }

    /** As Spark does when the version is due for a checkpoint and the earlier ones have expired. */
    @Test
    void aLateUpdateThatAlsoCleansTheLogIsStillSetAside() throws Exception {
        String path = createPlain("cleaned");
        sql("ALTER TABLE " + path
                + " SET TBLPROPERTIES ('delta.checkpointInterval' = '4', 'delta.enableDeletionVectors' = 'true')");
        sql("INSERT INTO " + path + " SELECT /*+ COALESCE(1) */ int(id), 'p' FROM range(1, 4)");
        sql("DELETE FROM " + path + " WHERE id = 2");
        Stalled update = stall("cleaned", 4, "UPDATE " + path + " SET id = 5 WHERE id = 1");
        lake.adopt("cleaned");
        sql("UPDATE " + lake.byName("cleaned") + " SET id = 6 WHERE id = 1");

        update.land();
        for (FileStatus expired : files().globStatus(new Path(logOf("cleaned"), "0".repeat(19) + "[0-3].*"))) {
            files().delete(expired.getPath(), false);
        }

        String release = lake.route("cleaned") + "/release";
        assertThat(lake.api()
                        .send("POST", release, Map.of("late-write", "KEEP", "writers-stopped", true))
                        .body()
                        .toString())
                .contains("replace the same files", "SET_ASIDE");
        lake.api().post(release, Map.of("late-write", "SET_ASIDE", "writers-stopped", true));
        assertThat(ids(path)).containsExactly("3", "6");
        lake.adopt("cleaned");
        Spark.forgetCachedTables();
        assertThat(ids(lake.byName("cleaned") + " VERSION AS OF 5")).containsExactly("1", "3");
        assertOtherEnginesRead("cleaned", "3", "6");
    }

    /** What a job wrote to a table's log, held back in another folder. */
    private record Stalled(Path held, Path log) {
        void land() throws IOException {
            for (FileStatus file : files().listStatus(held)) {
                FileUtil.copy(
                        files(),
                        file.getPath(),
                        files(),
                        new Path(log, file.getPath().getName()),
                        false,
                        true,
                        files().getConf());
            }
            Spark.forgetCachedTables();
        }
    }

    /** Runs a job, and takes the files of its version out of the log again. */
    private static Stalled stall(String table, long version, String job) throws IOException {
        sql(job);
        Stalled stalled = new Stalled(lake.hadoopPath(table + ".held." + UUID.randomUUID()), logOf(table));
        files().mkdirs(stalled.held());
        for (FileStatus file : files().globStatus(new Path(stalled.log(), "%020d.*".formatted(version)))) {
            files().rename(file.getPath(), stalled.held());
        }
        files().delete(new Path(stalled.log(), "_last_checkpoint"), false);
        Spark.forgetCachedTables();
        return stalled;
    }

    private static Path logOf(String table) {
        return new Path(lake.hadoopPath(table), "_delta_log");
    }

    private static FileSystem files() throws IOException {
        return FileSystem.get(
                URI.create(lake.root()), Spark.session().sessionState().newHadoopConf());
    }
}
