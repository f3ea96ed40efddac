package dev.sluice.log.check;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Json;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.LoggedMetadata;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.Updates;
import io.restassured.response.Response;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A table as Spark makes one, with column mapping, row tracking, a partition column and one data file, and the actions of a
 * sound version 1. A test spoils the actions, and sends a request that says nothing of them.
 */
final class SoundTable {
    static final long CREATED = 1_767_225_600_000L;
    static final String VECTOR = "ab^-aqEH.-t@S}K{vb[*k^";

    final StagedTable staged;
    final TestTable table;
    final List<ObjectNode> versionZero = new ArrayList<>();

    SoundTable(TestSchema schema) {
        String name = Api.uniqueName("t");
        table = schema.table(name);
        staged = schema.stage(name)
                .withColumns(struct(
                        mapped(1, "id", "long"),
                        mapped(2, "day", "date"),
                        mapped(3, "address", struct(mapped(4, "city", "string")))))
                .withWriterFeatures("columnMapping", "domainMetadata", "rowTracking")
                .withProperty("delta.columnMapping.mode", "name")
                .withProperty("delta.columnMapping.maxColumnId", "4")
                .withProperty("delta.enableRowTracking", "true")
                .withProperty("delta.rowTracking.materializedRowIdColumnName", "_row-id")
                .withProperty("delta.rowTracking.materializedRowCommitVersionColumnName", "_row-version")
                .withProperty("delta.checkpointInterval", "10")
                .withProperty("delta.logRetentionDuration", "interval 30 days")
                .withProperty("team", "sales");
        staged.request().withArray("/protocol/reader-features").add("columnMapping");
        staged.request().put("last-commit-timestamp-ms", CREATED).set("partition-columns", array("day"));
        versionZero.add(LogActions.commitInfo(CREATED, object()));
        versionZero.addAll(List.of(protocol(), metaData(), add("first.parquet", 0, 0), highWaterMark(9)));
    }

    static ObjectNode mapped(int id, String name, Object type) {
        return field(name, type)
                .set("metadata", object("delta.columnMapping.id", id, "delta.columnMapping.physicalName", "col-" + id));
    }

    /** A file of ten rows. */
    static ObjectNode add(String path, long baseRowId, long version) {
        ObjectNode add = LogActions.add(path, 100, "col-2", "2026-01-31");
        JsonNode stats = object("numRecords", 10, "tightBounds", true, "nullCount", object("col-1", 0))
                .setAll(object(
                        "minValues", object("col-1", 1, "col-3", object("col-4", "Delft")),
                        "maxValues", object("col-1", 10, "col-3", object("col-4", "Leiden"))));
        add.withObjectProperty("add")
                .put("baseRowId", baseRowId)
                .put("defaultRowCommitVersion", version)
                .put("stats", stats.toString());
        return add;
    }

    static ObjectNode remove(String path) {
        return object("remove", object("path", path, "deletionTimestamp", CREATED, "dataChange", true));
    }

    static ObjectNode withVector(ObjectNode add) {
        JsonNode vector = object("storageType", "u", "pathOrInlineDv", VECTOR, "offset", 1)
                .setAll(object("sizeInBytes", 34, "cardinality", 1));
        add.withObjectProperty("add").set("deletionVector", vector);
        return add;
    }

    static ObjectNode highWaterMark(long mark) {
        return domain("delta.rowTracking", object("rowIdHighWaterMark", mark));
    }

    static ObjectNode domain(String name, JsonNode configuration) {
        return object(
                "domainMetadata", object("domain", name, "configuration", configuration.toString(), "removed", false));
    }

    static ObjectNode commitInfo() {
        return LogActions.commitInfo(CREATED + 1, object("operationParameters", object("mode", "Append")));
    }

    ObjectNode protocol() {
        return new LoggedMetadata(staged.request()).initialActions().get(0).deepCopy();
    }

    ObjectNode metaData() {
        return new LoggedMetadata(staged.request()).initialActions().get(1).deepCopy();
    }

    ObjectNode metaDataWithSchema(Consumer<ObjectNode> change) {
        ObjectNode action = metaData();
        ObjectNode schema =
                (ObjectNode) Json.parse(action.at("/metaData/schemaString").asText());
        change.accept(schema);
        action.withObjectProperty("metaData").put("schemaString", schema.toString());
        return action;
    }

    ObjectNode metaDataWith(String property, String value) {
        ObjectNode action = metaData();
        action.withObject("/metaData/configuration").put(property, value);
        return action;
    }

    /** One action of each kind. */
    List<ObjectNode> versionOne() {
        return new ArrayList<>(List.of(
                commitInfo(),
                protocol(),
                metaDataWith("team", "web"),
                object("txn", object("appId", "stream", "version", 7, "lastUpdated", CREATED)),
                remove("first.parquet"),
                withVector(add("first.parquet", 0, 0)),
                add("second.parquet", 10, 1),
                object(
                        "cdc",
                        LogActions.add("changes.parquet", 1, "col-2", "2026-01-31")
                                .get("add")),
                highWaterMark(19)));
    }

    SoundTable create() {
        Json.ok(create(text(versionZero)));
        return this;
    }

    Response create(String versionZeroText) {
        staged.writeVersionZero();
        try {
            Files.writeString(log().published(0), versionZeroText);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return table.schema().create(staged.request());
    }

    /** Proposes version 1, with a sound {@code commitInfo} before these actions. */
    Response commit(JsonNode... actions) {
        return send(LogActions.lines(commitInfo(), List.of(actions)), 1);
    }

    Response send(String text, long version, JsonNode... updates) {
        ObjectNode request = object("requirements", array(Updates.assertUuid(staged.id())));
        request.putArray("updates").add(Updates.addCommit(stage(text, version))).addAll(List.of(updates));
        return table.send(request);
    }

    ObjectNode stage(String text, long version) {
        ObjectNode commit = log().stage(version, CREATED + 1000 * version, object(), List.of());
        try {
            return commit.put(
                    "file-size",
                    Files.size(Files.writeString(
                            log().staged(commit.get("file-name").asText()), text)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    LocalLog log() {
        return new LocalLog(staged.location());
    }

    static String text(List<ObjectNode> actions) {
        return String.join("", actions.stream().map(action -> action + "\n").toList());
    }
}
