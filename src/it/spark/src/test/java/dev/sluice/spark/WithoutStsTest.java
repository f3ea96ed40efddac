package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.support.Minio;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A store that vends nothing, so that Spark uses keys of its own. */
@Tag("full")
class WithoutStsTest {
    @Test
    void sparkNeedsOnlyItsOwnKeys() throws IOException {
        Minio.assumeInstalled();
        try (Minio minio = new Minio();
                Server server = Server.start(withoutSts(minio))) {
            server.api().createCatalog("keyed");
            server.api().createSchema("keyed", "sales");
            Spark.addCatalog("keyed", server);
            minio.hadoopKeys().forEach(Spark.session().conf()::set);
            try {
                sql("CREATE TABLE keyed.sales.orders (id INT) USING DELTA");
                sql("INSERT INTO keyed.sales.orders VALUES (1), (2)");
                Spark.forgetCachedTables();

                assertThat(rows("SELECT * FROM keyed.sales.orders")).containsExactlyInAnyOrder("1", "2");
            } finally {
                // Hadoop caches its client of the bucket, with these keys and this port.
                FileSystem.get(
                                URI.create("s3://lake"),
                                Spark.session().sessionState().newHadoopConf())
                        .close();
                minio.hadoopKeys().keySet().forEach(Spark.session().conf()::unset);
            }
        }
    }

    private static Map<String, String> withoutSts(Minio minio) {
        Map<String, String> environment = new HashMap<>(minio.serverEnvironment());
        environment.remove("SLUICE_STORES_LAKE_ROLE_ARN");
        environment.put("SLUICE_STORES_LAKE_STS", "false");
        return environment;
    }
}
