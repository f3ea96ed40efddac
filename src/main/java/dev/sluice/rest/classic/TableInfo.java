package dev.sluice.rest.classic;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Securable.Kind;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import dev.sluice.model.TableType;
import dev.sluice.rest.SnakeCase;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@SnakeCase
public record TableInfo(
        String name,
        String catalogName,
        String schemaName,
        String fullName,
        TableType tableType,
        @Nullable String dataSourceFormat,
        @Nullable List<ColumnInfo> columns,
        @Nullable String storageLocation,
        @Nullable String comment,
        @Nullable Map<String, String> properties,
        @JsonUnwrapped Ownership ownership,
        UUID tableId,
        @Nullable JsonNode viewDefinition,
        @Nullable JsonNode viewDependencies) {
    // The keys of the fields that are stored as given.
    static final String COLUMNS = "columns";
    static final String VIEW_DEFINITION = "view_definition";
    static final String VIEW_DEPENDENCIES = "view_dependencies";

    static TableInfo of(ScopedTable scoped) {
        return of(scoped, false, false);
    }

    static TableInfo of(ScopedTable scoped, boolean omitColumns, boolean omitProperties) {
        TableState table = scoped.table();
        TableMetadata metadata = table.metadata();
        String catalog = scoped.scope().get(Kind.CATALOG).name();
        String schema = scoped.scope().get(Kind.SCHEMA).name();
        return new TableInfo(
                table.name().text(),
                catalog,
                schema,
                catalog + "." + schema + "." + table.name(),
                table.storage().type(),
                table.storage().format(),
                omitColumns ? null : ColumnInfo.of(metadata),
                Objects.toString(table.storage().location(), null),
                metadata.comment(),
                omitProperties ? null : table.allProperties(),
                Ownership.of(table.owner(), table.created(), table.updated()),
                table.id(),
                metadata.classicFields().get(VIEW_DEFINITION),
                metadata.classicFields().get(VIEW_DEPENDENCIES));
    }
}
