package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.stream.Collectors;

/** Converts schema JSON between Delta v1's kebab-case keys and the log's camelCase ones. Field metadata is left alone. */
public final class LogSchema {
    private static final Map<String, String> TO_LOG = Map.of(
            "element-type",
            "elementType",
            "contains-null",
            "containsNull",
            "key-type",
            "keyType",
            "value-type",
            "valueType",
            "value-contains-null",
            "valueContainsNull");
    private static final Map<String, String> FROM_LOG =
            TO_LOG.entrySet().stream().collect(Collectors.toUnmodifiableMap(Map.Entry::getValue, Map.Entry::getKey));

    private LogSchema() {}

    public static JsonNode fieldToLog(JsonNode field) {
        return renamed(field, TO_LOG);
    }

    public static JsonNode typeFromLog(JsonNode type) {
        return renamed(type, FROM_LOG);
    }

    private static JsonNode renamed(JsonNode node, Map<String, String> keys) {
        if (node.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(node.valueStream()
                            .map(element -> renamed(element, keys))
                            .toList());
        }
        if (!node.isObject()) {
            return node;
        }
        // Spark logs a user-defined type, such as an ML vector, together with the plain type that is in the files.
        if (node.path("type").asText().equals("udt") && node.has("sqlType")) {
            return renamed(node.get("sqlType"), keys);
        }
        ObjectNode copy = Json.object();
        node.forEachEntry((key, value) ->
                copy.set(keys.getOrDefault(key, key), key.equals("metadata") ? value : renamed(value, keys)));
        return copy;
    }
}
