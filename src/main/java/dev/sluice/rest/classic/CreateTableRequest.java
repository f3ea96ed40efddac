package dev.sluice.rest.classic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.model.ClassicProperties;
import dev.sluice.model.Columns;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.Name;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableStorage;
import dev.sluice.model.TableType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A classic request to create a table or a view. A managed table's storage has at most its staging location. */
record CreateTableRequest(SchemaName schema, TableStorage storage, TableDefinition definition) {
    private enum Format {
        DELTA,
        CSV,
        JSON,
        AVRO,
        PARQUET,
        ORC,
        TEXT
    }

    static CreateTableRequest parse(JsonValue body, Limits limits) {
        TableStorage storage = storage(body);
        Name name = body.get("name").name();
        List<ColumnInfo> columns = ColumnInfo.parseAll(body.get("columns"), limits);
        String comment = body.get("comment").orNull(JsonValue::text);
        Map<String, String> given = body.get("properties").or(JsonValue::textMap, Map.of());
        if (!TableStorage.DELTA.equals(storage.format())) {
            TableMetadata metadata = new TableMetadata(
                    Columns.NONE, List.of(), comment, given, null, Map.of(), asGiven(body, storage, columns));
            return new CreateTableRequest(
                    FullNames.schemaOf(body), storage, new TableDefinition(name, metadata, null, null));
        }
        ClassicProperties properties = new ClassicProperties(given);
        TableMetadata metadata = properties.describe(
                ColumnInfo.toColumns(columns, limits), ColumnInfo.partitionColumns(columns), comment);
        return new CreateTableRequest(
                FullNames.schemaOf(body),
                storage,
                new TableDefinition(name, metadata, properties.lastCommitTimestamp(), null));
    }

    private static TableStorage storage(JsonValue body) {
        TableType type = body.get("table_type").constant(TableType.class);
        JsonValue location = body.get("storage_location");
        if (type == TableType.VIEW || type == TableType.METRIC_VIEW) {
            if (location.optional(JsonValue::text)
                    .filter(text -> !text.isEmpty())
                    .isPresent()) {
                throw location.invalid("must be absent: a view has no files");
            }
            return new TableStorage(type, null, null, null);
        }
        JsonValue format = body.get("data_source_format");
        if (format.constant(Format.class) != Format.DELTA && type == TableType.MANAGED) {
            throw format.invalid("must be DELTA for a managed table");
        }
        if (type == TableType.MANAGED && location.or(JsonValue::text, "").isEmpty()) {
            return new TableStorage(type, format.text(), null, null);
        }
        return new TableStorage(type, format.text(), location.location(), null);
    }

    private static Map<String, JsonNode> asGiven(JsonValue body, TableStorage storage, List<ColumnInfo> columns) {
        Map<String, JsonNode> fields = new HashMap<>();
        fields.put(TableInfo.COLUMNS, Json.MAPPER.valueToTree(columns));
        if (storage.location() == null) {
            JsonValue definition = body.get(TableInfo.VIEW_DEFINITION);
            if (definition.text().isBlank()) {
                throw definition.invalid("must not be blank");
            }
            fields.put(TableInfo.VIEW_DEFINITION, definition.node());
            body.get(TableInfo.VIEW_DEPENDENCIES)
                    .optional(CreateTableRequest::dependencies)
                    .ifPresent(dependencies -> fields.put(TableInfo.VIEW_DEPENDENCIES, dependencies));
        }
        return fields;
    }

    /** The names are not looked up: a view may outlive what it reads, or read from another catalog. */
    private static JsonNode dependencies(JsonValue given) {
        ObjectNode list = Json.object();
        list.putArray("dependencies")
                .addAll(given.get("dependencies").or(all -> all.list(CreateTableRequest::dependency), List.of()));
        return list;
    }

    private static JsonNode dependency(JsonValue given) {
        if (given.get("table").isPresent() == given.get("function").isPresent()) {
            throw given.invalid("must hold either table or function");
        }
        String kind = given.get("table").isPresent() ? "table" : "function";
        ObjectNode dependency = Json.object();
        dependency
                .putObject(kind)
                .put(
                        kind + "_full_name",
                        given.get(kind).get(kind + "_full_name").text());
        return dependency;
    }
}
