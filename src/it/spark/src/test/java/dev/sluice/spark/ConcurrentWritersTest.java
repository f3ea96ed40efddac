package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.forgetCachedTables;
import static dev.sluice.spark.support.Spark.history;
import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.session;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.support.Server;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class ConcurrentWritersTest {
    private static final String TABLE = "unity.default.contended";
    private static final int ROUNDS = 3;

    // Static, because Spark serializes the function that waits on it.
    private static final CyclicBarrier BOTH_WRITING = new CyclicBarrier(2);

    @Test
    void twoWritersRacingForEachVersionLoseNoRow() throws Exception {
        sql("CREATE TABLE " + TABLE + " (writer STRING, round BIGINT) USING delta");
        // A task runs after its transaction has read the table, so writers that meet here want the same version.
        UDF1<Long, Long> meet = round -> {
            BOTH_WRITING.await(1, TimeUnit.MINUTES);
            return round;
        };
        session().udf().register("meet", meet, DataTypes.LongType);

        ExecutorService threads = Executors.newFixedThreadPool(2);
        try {
            for (int round = 1; round <= ROUNDS; round++) {
                for (Future<Void> writer : threads.invokeAll(List.of(insert("left", round), insert("right", round)))) {
                    writer.get();
                }
            }
        } finally {
            threads.shutdownNow();
        }

        forgetCachedTables();
        assertThat(rows("SELECT * FROM " + TABLE))
                .containsExactlyInAnyOrder("left|1", "left|2", "left|3", "right|1", "right|2", "right|3");
        assertThat(Server.shared().api().latestVersion(TABLE)).isEqualTo(2 * ROUNDS);
        assertThat(rows("SELECT version, readVersion FROM " + history(TABLE) + " WHERE version > 0"))
                .as("each round's two commits started from one version")
                .containsExactlyInAnyOrder("1|0", "2|0", "3|2", "4|2", "5|4", "6|4");
    }

    private static Callable<Void> insert(String writer, int round) {
        return () -> {
            sql("INSERT INTO %s SELECT '%s', meet(id) FROM range(%d, %d)".formatted(TABLE, writer, round, round + 1));
            return null;
        };
    }
}
