package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Server;
import io.delta.kernel.Snapshot;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Spark reads the logs that the server itself wrote. */
class ServerWrittenLogTest {
    @Test
    void theSampleHasRowsAndTakesMore() {
        assertThat(rows("SELECT river FROM unity.default.sample ORDER BY id"))
                .containsExactly("Nile", "Amazon", "Yangtze", "Mississippi", "Danube");

        sql("INSERT INTO unity.default.sample VALUES (6, 'Murray', 'Australia')");
        assertThat(rows("SELECT count(*) FROM unity.default.sample")).containsExactly("6");
    }

    @Test
    void aThousandCommitsOfAWriterThatNeverPublishes() throws IOException {
        KernelTable table = KernelTable.create(
                Server.shared().api(), "unity.default.unpublished", new StructType().add("id", IntegerType.INTEGER));
        Snapshot base = table.latest();
        for (int id = 1; id <= 1000; id++) {
            base = table.appendTo(base, "{\"id\":" + id + "}");
        }

        assertThat(base.getVersion()).isEqualTo(1000);
        assertThat(rows("SELECT count(*), count(DISTINCT id), min(id), max(id) FROM unity.default.unpublished"))
                .containsExactly("1000|1000|1|1000");
    }
}
