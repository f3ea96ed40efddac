package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.support.Deltalake;
import dev.sluice.spark.support.DuckDb;
import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Lake;
import dev.sluice.spark.support.Minio;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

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
            FileSystem.get(
                            URI.create(lake.root()),
                            Spark.session().sessionState().newHadoopConf())
                    .close();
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
}
