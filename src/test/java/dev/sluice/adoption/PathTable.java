package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Columns;
import dev.sluice.testing.Json;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.Updates;
import io.restassured.response.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A Delta table in a folder of its own, with a writer that goes by path and one that goes through the catalog. */
public record PathTable(TestTable table, Path folder) {
    /** Writes version 0 with one data file, and registers nothing. */
    static PathTable write(TestSchema schema, Path folder, JsonNode protocol, ObjectNode properties) {
        PathTable table = new PathTable(schema.table(Api.uniqueName("t")), folder);
        table.writeVersion(0, protocol, LogActions.metaData(Columns.standard(), properties), table.newFile());
        return table;
    }

    /** A registered table with the oldest protocol. */
    public static PathTable external(TestSchema schema, Path folder) {
        return write(schema, folder, LogActions.legacyProtocol(), object()).register();
    }

    /** A table of another catalog's, at version 0. */
    static PathTable foreign(TestSchema schema, Path folder) {
        List<String> features = List.of("catalogManaged", "vacuumProtocolCheck");
        PathTable table = new PathTable(schema.table(Api.uniqueName("t")), folder);
        table.writeVersion(
                0,
                LogActions.commitInfo(1_000, object()),
                LogActions.protocol(features, List.of("catalogManaged", "vacuumProtocolCheck", "inCommitTimestamp")),
                LogActions.metaData(
                        Columns.standard(),
                        object("delta.enableInCommitTimestamps", "true", "io.unitycatalog.tableId", UUID.randomUUID())),
                table.newFile());
        return table;
    }

    /** A table that the server created. */
    static PathTable of(ManagedTable table) {
        return new PathTable(table, Path.of(URI.create(table.location())));
    }

    PathTable register() {
        ok(table.schema().create(TestSchema.externalRequest(table.name()).put("location", location())));
        return this;
    }

    PathTable via(Api caller) {
        return new PathTable(table.via(caller), folder);
    }

    String location() {
        return "file://" + folder;
    }

    LocalLog log() {
        return new LocalLog(location());
    }

    String type() {
        return table.metadata().get("table-type").asText();
    }

    /** {@code fields} are alternating names and values. */
    public Response adopt(Object... fields) {
        return post("adopt", object(fields));
    }

    Response release(Object... fields) {
        return post("release", object(fields));
    }

    /** A release by an owner who has stopped the writers. */
    Response mend(Object... fields) {
        return post("release", object(fields).put("writers-stopped", true));
    }

    Response takeOver(Object... fields) {
        return post("take-over", object(fields).put("location", location()));
    }

    /** Creates a data file, and returns its {@code add}. */
    ObjectNode newFile() {
        String name = "part-" + UUID.randomUUID() + ".parquet";
        try {
            Files.writeString(Files.createDirectories(folder).resolve(name), "rows");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return LogActions.add(name, 4);
    }

    void writeVersion(long version, JsonNode first, JsonNode... rest) {
        try {
            log().write(version, first, rest);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Stages an append, and returns it as a load would list it. */
    ObjectNode stage(long version) {
        return log().stage(version, System.currentTimeMillis() + 60_000 * version, object(), List.of(newFile()));
    }

    /** Appends through the catalog, and returns the commit. */
    ObjectNode commit() {
        ObjectNode commit = stage(table.latestVersion() + 1);
        ok(table.update(Updates.addCommit(commit)));
        return commit;
    }

    Response proposeClassic(JsonNode commit) {
        ObjectNode info = object();
        commit.forEachEntry((field, value) -> info.set(field.replace('-', '_'), value));
        return table.schema()
                .api()
                .classic()
                .body(object("table_id", table.id(), "table_uri", location(), "commit_info", info))
                .post("/delta/preview/commits");
    }

    /** The body of a published version's one action of this kind. */
    JsonNode action(long version, String kind) throws IOException {
        List<JsonNode> found = Files.readAllLines(log().published(version)).stream()
                .map(Json::parse)
                .filter(action -> action.has(kind))
                .toList();
        assertThat(found).as("%s in version %d", kind, version).hasSize(1);
        return found.get(0).get(kind);
    }

    /** The timestamp, protocol and metadata of a handover's commit. */
    List<JsonNode> header(long version) throws IOException {
        return List.of(
                action(version, "commitInfo").get("inCommitTimestamp"),
                action(version, "protocol"),
                action(version, "metaData"));
    }

    List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    private Response post(String operation, ObjectNode body) {
        return table.schema().api().sluice().body(body).post(table.path() + "/" + operation);
    }
}
