package dev.sluice.testing;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Column types in Delta v1's spelling. A {@code type} is the name of a primitive or another of these trees. */
public final class Columns {
    private Columns() {}

    /** The columns of a fixture table. */
    public static ObjectNode standard() {
        return struct(field("id", "long"), field("region", "string"));
    }

    /** The one column {@code id}, stored under this name. */
    public static ObjectNode mappedId(String physicalName) {
        JsonNode mapping = object("delta.columnMapping.id", 1, "delta.columnMapping.physicalName", physicalName);
        return struct(field("id", "long").<ObjectNode>set("metadata", mapping));
    }

    /** Structs within structs. The table's own is not counted. */
    public static ObjectNode nestedStructs(int depth) {
        return struct(field("c", depth == 0 ? "long" : nestedStructs(depth - 1)));
    }

    public static ObjectNode struct(JsonNode... fields) {
        return object("type", "struct", "fields", array((Object[]) fields));
    }

    public static ObjectNode field(String name, Object type) {
        return object("name", name, "type", type, "nullable", true, "metadata", object());
    }

    public static ObjectNode arrayOf(Object type) {
        return object("type", "array", "element-type", type, "contains-null", true);
    }

    public static ObjectNode mapOf(Object key, Object value) {
        return object("type", "map", "key-type", key, "value-type", value, "value-contains-null", true);
    }

    /** The same type as the Delta log spells it. */
    static String schemaString(JsonNode type) {
        return type.toString()
                .replace("\"element-type\":", "\"elementType\":")
                .replace("\"contains-null\":", "\"containsNull\":")
                .replace("\"key-type\":", "\"keyType\":")
                .replace("\"value-type\":", "\"valueType\":")
                .replace("\"value-contains-null\":", "\"valueContainsNull\":");
    }
}
