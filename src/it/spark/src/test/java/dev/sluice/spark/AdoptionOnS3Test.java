package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.spark.support.Api;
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
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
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
        Callable<?> lateInsert = stalledInsert("overwritten");
        lake.adopt("overwritten");
        insert(lake.byName("overwritten"), 2);

        lateInsert.call();

        assertThatThrownBy(() -> insert(path, 3)).hasMessageContaining("CATALOG_MANAGED");
        lake.release("overwritten");
        Spark.forgetCachedTables();
        insert(path, 4);
        assertThat(lake.appendWithDeltalake("overwritten")).containsExactly("1 2 4 100");
    }

    @Test
    void aRowThatLandsBehindAReleasedTablesCheckpointOutlastsSparksVacuum() throws Exception {
        String path = createPlain("hidden");
        Callable<?> lateInsert = stalledInsert("hidden");
        lake.adopt("hidden");
        new Maintenance(lake.api(), lake.byName("hidden")).run("checkpoint");
        assertThat(lake.api()
                        .send("POST", lake.route("hidden") + "/release", Map.of())
                        .status())
                .isEqualTo(400);
        String id = lake.release("hidden").get("table-id").asText();

        lateInsert.call();
        await().atMost(Duration.ofMinutes(2))
                .until(() -> lake.api()
                        .get(Api.SLUICE + "/tasks?table-id=" + id)
                        .toString()
                        .contains("_late_writes"));
        Spark.vacuumAll(path);
        assertThat(files().listStatus(lake.hadoopPath("hidden"))).noneMatch(FileStatus::isFile);
        lake.release("hidden");

        Spark.forgetCachedTables();
        assertThat(ids(path)).containsExactly("1");
        assertThat(lake.appendWithDeltalake("hidden")).containsExactly("1 100");
    }

    /** Spark inserts the id 1 as version 1. That commit leaves the log again, and lands when the result is called. */
    private static Callable<?> stalledInsert(String table) throws IOException {
        insert(lake.byPath(table), 1);
        Path commit = new Path(lake.hadoopPath(table), "_delta_log/%020d.json".formatted(1));
        Path held = lake.hadoopPath(table + ".held");
        files().rename(commit, held);
        files().delete(new Path(commit.getParent(), "%020d.crc".formatted(1)), false);
        Spark.forgetCachedTables();
        return () -> {
            Spark.forgetCachedTables();
            return FileUtil.copy(files(), held, files(), commit, false, true, files().getConf());
        };
    }

    private static FileSystem files() throws IOException {
        return FileSystem.get(
                URI.create(lake.root()), Spark.session().sessionState().newHadoopConf());
    }
}
