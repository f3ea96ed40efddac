package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.spark.support.AwsRules;
import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Minio;
import dev.sluice.spark.support.S3Requests;
import dev.sluice.spark.support.S3Requests.Sent;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.util.List;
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
    void sparkCreatesChangesAndReadsWithRequestsThatAwsWouldAllow() {
        Spark.addCatalog("lake", server);

        List<Sent> create =
                S3Requests.during(() -> sql("CREATE TABLE lake.sales.by_spark (id INT, name STRING) USING DELTA"));
        List<Sent> insert =
                S3Requests.during(() -> sql("INSERT INTO lake.sales.by_spark VALUES (1, 'one'), (2, 'two')"));
        List<Sent> update = S3Requests.during(() -> sql("UPDATE lake.sales.by_spark SET name = 'second' WHERE id = 2"));
        Spark.forgetCachedTables();
        List<Sent> select = S3Requests.during(() ->
                assertThat(rows("SELECT * FROM lake.sales.by_spark")).containsExactlyInAnyOrder("1|one", "2|second"));

        // Hadoop also looks at the folder above the table, and goes on when that is refused, by MinIO as by AWS.
        assertThat(List.of(create, insert, update, select))
                .allSatisfy(requests -> assertThat(requests)
                        .isNotEmpty()
                        .allSatisfy(sent -> assertThat(new AwsRules(sent.policy()).deny(sent))
                                .as("%s", sent)
                                .isEqualTo(sent.status() == 403)));
        assertThat(create)
                .as("what AWS would refuse if the bare path could not be listed")
                .anyMatch(sent -> sent.status() == 404 && new AwsRules(withoutBarePath(sent.policy())).deny(sent));
    }

    private static JsonNode withoutBarePath(JsonNode policy) {
        JsonNode narrower = policy.deepCopy();
        ArrayNode prefixes = (ArrayNode) narrower.findValue("s3:prefix");
        prefixes.remove(prefixes.get(0).asText().endsWith("*") ? 1 : 0);
        return narrower;
    }
}
