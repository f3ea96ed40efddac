package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Server;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Spark reads the logs that the server itself wrote. */
class ServerWrittenLogTest {
    private static final String TABLE = "unity.default.unpublished";

    private final Api api = Server.shared().api();

    @Test
    void theSampleHasRowsAndTakesMore() {
        assertThat(rows("SELECT river FROM unity.default.sample ORDER BY id"))
                .containsExactly("Nile", "Amazon", "Yangtze", "Mississippi", "Danube");

        sql("INSERT INTO unity.default.sample VALUES (6, 'Murray', 'Australia')");
        assertThat(rows("SELECT count(*) FROM unity.default.sample")).containsExactly("6");
    }

    /** Kernel would take minutes over a log this long, so each commit is written by hand and adds a copy of one file. */
    @Test
    void aThousandCommitsOfAWriterThatNeverPublishes() throws IOException {
        KernelTable.create(api, TABLE, new StructType().add("id", IntegerType.INTEGER))
                .append("{\"id\":7}");
        JsonNode table = api.metadata(TABLE);
        Path folder = Path.of(URI.create(table.required("location").asText()));
        Path original;
        try (Stream<Path> files = Files.list(folder)) {
            original = files.filter(file -> file.toString().endsWith(".parquet"))
                    .findAny()
                    .orElseThrow();
        }

        long start = System.currentTimeMillis();
        for (long version = 2; version <= 1000; version++) {
            commit(
                    table.required("table-uuid").asText(),
                    version,
                    start + version,
                    Files.copy(original, folder.resolve(version + ".parquet")));
        }

        assertThat(api.latestVersion(TABLE)).isEqualTo(1000);
        assertThat(rows("SELECT count(*), sum(id), count(DISTINCT _metadata.file_name) FROM " + TABLE))
                .containsExactly("1000|7000|1000");
    }

    private void commit(String tableId, long version, long timestamp, Path data) throws IOException {
        String actions = """
                {"commitInfo":{"inCommitTimestamp":%d,"timestamp":%1$d,"operation":"WRITE","txnId":"%s"}}
                {"add":{"path":"%s","partitionValues":{},"size":%d,"modificationTime":%1$d,"dataChange":true}}
                """.formatted(timestamp, UUID.randomUUID(), data.getFileName(), Files.size(data));
        String name = "%020d.%s.json".formatted(version, UUID.randomUUID());
        Files.writeString(data.resolveSibling("_delta_log/_staged_commits/" + name), actions);
        api.post(Api.DELTA + Api.tablePath(TABLE), """
                {"requirements": [{"type": "assert-table-uuid", "uuid": "%s"}],
                 "updates": [{"action": "add-commit", "commit": {"version": %d, "timestamp": %d, "file-name": "%s",
                                                                 "file-size": %d, "file-modification-timestamp": %3$d}}]}
                """.formatted(tableId, version, timestamp, name, actions.length()));
    }
}
