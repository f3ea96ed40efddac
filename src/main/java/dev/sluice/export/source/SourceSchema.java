package dev.sluice.export.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.Json;
import java.util.List;
import java.util.stream.Stream;

/** What a table's metadata action says about how its files must be read. */
public record SourceSchema(JsonNode metadata) {
    private static final String MAPPING = "delta.columnMapping.";

    /** Column mapping matters only once a column's physical name differs from its logical name, or in id mode. */
    public boolean mapsColumns() {
        String mode = metadata.path("configuration").path(MAPPING + "mode").asText("none");
        return !mode.equalsIgnoreCase("none")
                && (!mode.equalsIgnoreCase("name")
                        || fields(schema()).anyMatch(field -> {
                            String name = field.path("name").asText();
                            return !field.path("metadata")
                                    .path(MAPPING + "physicalName")
                                    .asText(name)
                                    .equals(name);
                        }));
    }

    public boolean widensTypes() {
        return fields(schema()).anyMatch(field -> field.path("metadata").has("delta.typeChanges"));
    }

    public String withoutMapping() {
        JsonNode schema = schema();
        fields(schema).forEach(field -> {
            if (field.get("metadata") instanceof ObjectNode annotations) {
                annotations.properties().removeIf(entry -> entry.getKey().startsWith(MAPPING));
            }
        });
        return Json.write(schema);
    }

    public List<String> partitionColumns() {
        return metadata.path("partitionColumns")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    private JsonNode schema() {
        return Json.parse("schemaString", metadata.path("schemaString").asText());
    }

    /** The fields of a type, at every depth. */
    private static Stream<JsonNode> fields(JsonNode type) {
        return Stream.concat(
                type.path("fields")
                        .valueStream()
                        .flatMap(field -> Stream.concat(Stream.of(field), fields(field.path("type")))),
                Stream.of("elementType", "keyType", "valueType")
                        .filter(type::has)
                        .flatMap(part -> fields(type.get(part))));
    }
}
