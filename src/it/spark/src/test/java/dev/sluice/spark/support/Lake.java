package dev.sluice.spark.support;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A folder of tables that engines use by path, and a schema to register them in. A table has one name in both.
 *
 * @param schema with its catalog, which Spark knows
 * @param root a URL without a final slash
 */
public record Lake(Api api, String schema, String root, Deltalake deltalake) {
    public String location(String table) {
        return root + "/" + table;
    }

    public String byPath(String table) {
        return "delta.`" + location(table) + "`";
    }

    public String byName(String table) {
        return schema + "." + table;
    }

    public void register(String table) {
        String[] parents = schema.split("\\.", 2);
        api.post(
                Api.CLASSIC + "/tables",
                Map.of(
                        "catalog_name",
                        parents[0],
                        "schema_name",
                        parents[1],
                        "name",
                        table,
                        "table_type",
                        "EXTERNAL",
                        "data_source_format",
                        "DELTA",
                        "storage_location",
                        location(table)));
    }

    public JsonNode adopt(String table) {
        return api.post(route(table) + "/adopt", Map.of());
    }

    public JsonNode release(String table) {
        return api.post(route(table) + "/release", Map.of("writers-stopped", true));
    }

    public String route(String table) {
        return Api.SLUICE + Api.tablePath(byName(table));
    }

    /** For each table, its ids after deltalake has appended 100 by path, or else the error. */
    public List<String> appendWithDeltalake(String... tables) throws IOException, InterruptedException {
        return deltalake.run(
                "append_and_read", Stream.of(tables).map(this::location).toList());
    }

    public Path hadoopPath(String table) {
        return new Path(location(table));
    }

    /** By version, from a listing as time travel takes them. On MinIO, DESCRIBE HISTORY cuts them to seconds. */
    public Map<Long, Long> commitTimes(String table) throws IOException {
        Path log = new Path(hadoopPath(table), "_delta_log");
        return Stream.of(log.getFileSystem(Spark.session().sessionState().newHadoopConf())
                        .listStatus(log))
                .filter(file -> file.getPath().getName().matches("\\d{20}\\.json"))
                .collect(Collectors.toMap(
                        file -> Long.valueOf(file.getPath().getName().substring(0, 20)),
                        FileStatus::getModificationTime));
    }
}
