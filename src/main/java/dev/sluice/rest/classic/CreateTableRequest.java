package dev.sluice.rest.classic;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.model.Columns;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableStorage;
import dev.sluice.model.TableType;
import java.util.List;
import java.util.Map;

/** A classic request to create a table. */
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
        if (body.get("table_type").constant(TableType.class) == TableType.MANAGED) {
            throw ErrorKind.NOT_IMPLEMENTED.error("Create managed tables through the Delta v1 API.");
        }
        Format format = body.get("data_source_format").constant(Format.class);
        List<ColumnInfo> columns = ColumnInfo.parseAll(body.get("columns"), limits);
        boolean delta = format == Format.DELTA;
        TableMetadata metadata = new TableMetadata(
                delta ? ColumnInfo.toColumns(columns, limits) : Columns.NONE,
                delta ? ColumnInfo.partitionColumns(columns) : List.of(),
                body.get("comment").orNull(JsonValue::text),
                body.get("properties").optional(JsonValue::textMap).orElse(Map.of()),
                null,
                Map.of(),
                delta ? Map.of() : Map.of("columns", Json.MAPPER.<JsonNode>valueToTree(columns)));
        return new CreateTableRequest(
                new SchemaName(
                        body.get("catalog_name").text(), body.get("schema_name").text()),
                TableStorage.external(
                        format.name(), body.get("storage_location").location()),
                new TableDefinition(body.get("name").name(), metadata, null, null));
    }
}
