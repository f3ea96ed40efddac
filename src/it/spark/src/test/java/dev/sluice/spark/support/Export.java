package dev.sluice.spark.support;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** An export on local disk, read by its path alone. Rows have the form of {@link Spark#rows}. */
public record Export(Api api, String route, String location) {
    private static final Engine KERNEL = DefaultEngine.create(new Configuration());

    public static Export create(Api api, String table, String name, Map<String, Object> request) {
        String route = Api.SLUICE + Api.tablePath(table) + "/exports/" + name;
        return new Export(
                api, route, api.succeed("PUT", route, request).get("location").asText());
    }

    /** The status, once the export has caught up or met failure. */
    public JsonNode settled() {
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> api.get(route), status -> status.get("lag").asLong() == 0 || status.has("last-error"));
    }

    public void delete() {
        api.succeed("DELETE", route, null);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> api.send("GET", route, null).status() == 404);
    }

    public String sqlName() {
        return "delta.`" + location + "`";
    }

    public List<String> sparkRows(long version) {
        return Spark.rows("SELECT * FROM " + sqlName() + " VERSION AS OF " + version);
    }

    public List<String> kernelRows(long version) throws IOException {
        return KernelRows.read(
                KERNEL, TableManager.loadSnapshot(location).atVersion(version).build(KERNEL));
    }

    /** As Hive would put them together: the {@code id} column of each listed file, and the value in its manifest's folder name. */
    public List<String> manifestRows() throws IOException {
        List<String> rows = new ArrayList<>();
        try (Stream<Path> files = Files.walk(local(location))) {
            for (Path manifest : files.filter(Files::isRegularFile).toList()) {
                String escaped = manifest.getParent().getFileName().toString().split("=", 2)[1];
                String value = escaped.equals("__HIVE_DEFAULT_PARTITION__")
                        ? null
                        : URLDecoder.decode(escaped.replace("+", "%2B"), StandardCharsets.UTF_8);
                for (String file : Files.readAllLines(manifest)) {
                    ids(file).forEach(id -> rows.add(id + "|" + value));
                }
            }
        }
        return rows;
    }

    public static Path local(String location) {
        return Path.of(location.substring("file://".length()));
    }

    private static List<Integer> ids(String file) throws IOException {
        List<Integer> ids = new ArrayList<>();
        var status = Utils.singletonCloseableIterator(FileStatus.of(file, Files.size(local(file)), 0));
        var schema = new StructType().add("id", IntegerType.INTEGER);
        for (var batch : KERNEL.getParquetHandler()
                .readParquetFiles(status, schema, Optional.empty())
                .toInMemoryList()) {
            ColumnVector column = batch.getData().getColumnVector(0);
            for (int row = 0; row < column.getSize(); row++) {
                ids.add(column.getInt(row));
            }
        }
        return ids;
    }
}
