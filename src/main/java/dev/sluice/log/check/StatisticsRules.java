package dev.sluice.log.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.JsonValue;
import dev.sluice.model.TableMetadata;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks a file's statistics against the column types, because Kernel fails a filtered read on a bound that it cannot
 * decode. Writers format fractions and times in several ways, so only integers, strings and structs are checked.
 */
final class StatisticsRules {
    private static final Set<String> WHOLE_NUMBERS = Set.of("byte", "short", "integer", "long");

    private final TableMetadata table;
    private final boolean mapped;

    /** Field types by stored name, for each struct. Lazy, so a commit without statistics never parses the schema. */
    private final IdentityHashMap<Object, Map<String, JsonNode>> structs = new IdentityHashMap<>();

    StatisticsRules(TableMetadata table) {
        this.table = table;
        this.mapped = !StoredField.mappingMode(table).equals("none");
    }

    void check(JsonValue statistics) {
        statistics.get("tightBounds").optional(JsonValue::bool);
        for (String kind : List.of("minValues", "maxValues", "nullCount")) {
            JsonValue values = statistics.get(kind);
            if (values.isPresent()) {
                Map<String, JsonNode> columns =
                        structs.computeIfAbsent(table, key -> types(StoredField.columnsOf(table)));
                checkStruct(values, columns, kind.equals("nullCount"));
            }
        }
    }

    private void checkStruct(JsonValue values, Map<String, JsonNode> types, boolean counts) {
        for (Map.Entry<String, JsonNode> entry : values.object().properties()) {
            JsonNode type = types.get(entry.getKey());
            JsonValue value = values.get(entry.getKey());
            if (type == null || !value.isPresent()) {
                continue;
            }
            if (type.has("fields")) {
                checkStruct(
                        value,
                        structs.computeIfAbsent(type, key -> types(StoredField.of(type.get("fields"), mapped))),
                        counts);
            } else if (counts ? type.isTextual() : WHOLE_NUMBERS.contains(type.asText())) {
                value.integer();
            } else if (!counts && type.asText().equals("string")) {
                value.text();
            }
        }
    }

    private static Map<String, JsonNode> types(List<StoredField> fields) {
        Map<String, JsonNode> types = new HashMap<>();
        fields.forEach(field -> types.put(field.storedName(), field.type()));
        return types;
    }
}
