package dev.sluice.testing;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Actions as the Delta log spells them. */
public final class LogActions {
    private LogActions() {}

    /** A protocol from before table features. */
    public static ObjectNode legacyProtocol() {
        return object("protocol", object("minReaderVersion", 1, "minWriterVersion", 2));
    }

    public static ObjectNode protocol(List<String> readerFeatures, List<String> writerFeatures) {
        ObjectNode action = object("minReaderVersion", 3, "minWriterVersion", 7);
        action.setAll(object("readerFeatures", readerFeatures, "writerFeatures", writerFeatures));
        return object("protocol", action);
    }

    public static ObjectNode metaData(JsonNode columns, JsonNode configuration, String... partitionColumns) {
        ObjectNode action = object("id", new UUID(0, 1), "schemaString", Columns.schemaString(columns));
        action.set("format", object("provider", "parquet", "options", object()));
        action.set("partitionColumns", array((Object[]) partitionColumns));
        action.set("configuration", configuration);
        return object("metaData", action);
    }

    /** {@code partitionValues} are alternating columns and values. */
    public static ObjectNode add(String path, long size, Object... partitionValues) {
        ObjectNode action = object("path", path, "size", size, "modificationTime", 1000, "dataChange", true);
        return object("add", action.set("partitionValues", object(partitionValues)));
    }

    /** A write in a transaction of its own, unless {@code fields} say otherwise. */
    public static ObjectNode commitInfo(long timestamp, ObjectNode fields) {
        ObjectNode info = object("inCommitTimestamp", timestamp, "timestamp", timestamp, "txnId", UUID.randomUUID());
        return object("commitInfo", info.put("operation", "WRITE").setAll(fields));
    }

    /** The text of a commit file. */
    public static String lines(JsonNode first, List<JsonNode> rest) {
        return Stream.concat(Stream.of(first), rest.stream())
                .map(action -> action + "\n")
                .collect(Collectors.joining());
    }
}
