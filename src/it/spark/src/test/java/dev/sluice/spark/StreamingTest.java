package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.session;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamingTest {
    @Test
    void aResumedStreamWritesEachRowOnce(@TempDir Path progress) throws Exception {
        sql("CREATE SCHEMA unity.streamed");
        sql("CREATE TABLE unity.streamed.source USING delta AS SELECT id FROM range(1, 3)");
        sql("CREATE TABLE unity.streamed.sink (id BIGINT) USING delta");

        copyNewRows(progress);
        assertThat(rows("SELECT * FROM unity.streamed.sink")).containsExactlyInAnyOrder("1", "2");

        sql("INSERT INTO unity.streamed.source VALUES (3)");
        copyNewRows(progress);
        assertThat(rows("SELECT * FROM unity.streamed.sink")).containsExactlyInAnyOrder("1", "2", "3");
    }

    private static void copyNewRows(Path progress) throws Exception {
        session()
                .readStream()
                .table("unity.streamed.source")
                .writeStream()
                .format("delta")
                .option("checkpointLocation", progress.toString())
                .trigger(Trigger.AvailableNow())
                .toTable("unity.streamed.sink")
                .awaitTermination();
    }
}
