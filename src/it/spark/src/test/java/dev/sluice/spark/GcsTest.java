package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.support.FakeGcs;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import java.io.IOException;
import java.security.GeneralSecurityException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A managed table on fake-gcs-server, through Hadoop's connector with nothing but vended tokens. */
@Tag("full")
class GcsTest {
    @Test
    void sparkCreatesChangesAndReads() throws IOException, GeneralSecurityException {
        FakeGcs.assumeInstalled();
        try (FakeGcs gcs = new FakeGcs();
                Server server = Server.start(gcs.serverEnvironment())) {
            server.api().createCatalog("google");
            server.api().createSchema("google", "sales");
            Spark.addCatalog("google", server);
            gcs.hadoopSettings().forEach(Spark.session().conf()::set);

            sql("CREATE TABLE google.sales.orders (id INT, name STRING) USING DELTA");
            sql("INSERT INTO google.sales.orders VALUES (1, 'one'), (2, 'two')");
            sql("UPDATE google.sales.orders SET name = 'second' WHERE id = 2");
            Spark.forgetCachedTables();

            assertThat(rows("SELECT * FROM google.sales.orders")).containsExactlyInAnyOrder("1|one", "2|second");
            assertThat(server.api()
                            .loadTable("google.sales.orders")
                            .at("/metadata/location")
                            .asText())
                    .startsWith("gs://lake/warehouse/tables/");
        }
    }
}
