package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Minio;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Managed tables on MinIO, through Hadoop's S3A with nothing but vended credentials. */
class S3Test {
    private static Minio minio;
    private static Server server;

    @BeforeAll
    static void start() throws IOException {
        Minio.assumeInstalled();
        minio = new Minio();
        server = Server.start(minio.serverEnvironment());
        server.api().createCatalog("lake");
        server.api().createSchema("lake", "sales");
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
        if (minio != null) {
            minio.close();
        }
    }

    @Test
    void kernelCreatesCommitsAndReads() throws IOException {
        KernelTable table = KernelTable.create(
                server.api(), "lake.sales.by_kernel", new StructType().add("id", IntegerType.INTEGER));
        table.append("{\"id\": 1}");
        table.append("{\"id\": 2}");

        assertThat(KernelTable.open(server.api(), "lake.sales.by_kernel").rows())
                .containsExactlyInAnyOrder("1", "2");

        Path location = new Path(server.api()
                .loadTable("lake.sales.by_kernel")
                .at("/metadata/location")
                .asText());
        assertThat(location.toString()).startsWith("s3://lake/warehouse/tables/");
        assertThatThrownBy(() -> {
                    try (FileSystem unvended = FileSystem.newInstance(location.toUri(), new Configuration())) {
                        unvended.listStatus(location);
                    }
                })
                .hasMessageContaining("credentials");
    }

    @Test
    void sparkCreatesChangesAndReads() {
        Spark.addCatalog("lake", server);
        sql("CREATE TABLE lake.sales.by_spark (id INT, name STRING) USING DELTA");
        sql("INSERT INTO lake.sales.by_spark VALUES (1, 'one'), (2, 'two')");
        sql("UPDATE lake.sales.by_spark SET name = 'second' WHERE id = 2");

        Spark.forgetCachedTables();
        assertThat(rows("SELECT * FROM lake.sales.by_spark")).containsExactlyInAnyOrder("1|one", "2|second");
    }
}
