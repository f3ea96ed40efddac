package dev.sluice.log.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.check.MetadataRules;
import dev.sluice.log.read.TableProperties;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Columns;
import dev.sluice.model.DerivedProperties;
import dev.sluice.model.FlatColumn;
import dev.sluice.model.Json;
import dev.sluice.model.LogSchema;
import dev.sluice.model.MaintenancePolicy;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.model.Uniform;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.transaction.DataLayoutSpec;
import io.delta.kernel.types.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns what a caller wants of a new managed table into what Delta Kernel needs to create it. */
record NewMetadata(TableState staged, TableMetadata wanted) {
    private static final String MAPPING_MODE = "delta.columnMapping.mode";
    private static final Pattern UNFIT_FOR_PARQUET = Pattern.compile("[ ,;{}()\\n\\t=]");
    private static final List<String> CHANGE_FEED_COLUMNS =
            List.of("_change_type", "_commit_version", "_commit_timestamp");
    private static final Pattern BOUNDED_STRING = Pattern.compile("(var)?char\\(\\d+\\)");

    /** Engines enforce the length that this key of a field's metadata gives. */
    private static final String BOUNDED_TYPE = "__CHAR_VARCHAR_TYPE_STRING";

    NewMetadata {
        if (wanted.columns().fields().isEmpty()) {
            throw CatalogException.invalid("A managed table needs at least one column.");
        }
        MetadataRules.checkPropertyValues(wanted);
        if (TableProperties.of(wanted).isOn("delta.enableChangeDataFeed")
                && FlatColumn.of(wanted)
                        .map(column -> Text.fold(column.path()))
                        .anyMatch(CHANGE_FEED_COLUMNS::contains)) {
            throw CatalogException.invalid(
                    "With the change data feed, no column can have one of the names " + CHANGE_FEED_COLUMNS + ".");
        }
        if (Uniform.isEnabled(wanted)) {
            throw CatalogException.invalid(
                    "The server cannot create a UniForm table. Iceberg engines can read a managed table without it.");
        }
    }

    StructType schema() {
        JsonNode struct = Json.read(wanted.columns().json(), JsonNode.class);
        prepareFields(struct);
        return DataTypeJsonSerDe.deserializeStructType(Json.write(LogSchema.fieldToLog(
                Json.read(new Columns(Json.write(struct)).asLogged().json(), JsonNode.class))));
    }

    /** Only what the contract requires, so that as many engines as possible can write the table. */
    Map<String, String> properties() {
        ManagedContract contract = Objects.requireNonNull(staged.storage().contract());
        Map<String, String> properties = new HashMap<>(contract.requiredProperties(staged.id()));
        if (FlatColumn.of(wanted)
                .anyMatch(column -> UNFIT_FOR_PARQUET.matcher(column.name()).find())) {
            properties.putIfAbsent(MAPPING_MODE, "name");
        }
        properties.putAll(DerivedProperties.strippedFrom(wanted.properties()));
        contract.checkProperties(staged.id(), properties);
        MaintenancePolicy.check(properties);
        // Kernel refuses this key, and false is what engines assume without it.
        properties.remove("delta.randomizeFilePrefixes", "false");
        Stream.of(contract.requiredProtocol(), wanted.protocol())
                .filter(Objects::nonNull)
                .flatMap(protocol -> protocol.writerFeatures().stream())
                .forEach(feature -> properties.put(DerivedProperties.FEATURE_PREFIX + feature, "supported"));
        return properties;
    }

    DataLayoutSpec layout() {
        List<Column> partitioning =
                wanted.partitionColumns().stream().map(Column::new).toList();
        List<Column> clustering = wanted.clusteringColumns().stream()
                .map(path -> new Column(path.toArray(String[]::new)))
                .toList();
        if (!partitioning.isEmpty() && !clustering.isEmpty()) {
            throw CatalogException.invalid("A table is either partitioned or clustered.");
        }
        if (!clustering.isEmpty()) {
            return DataLayoutSpec.clustered(clustering);
        }
        return partitioning.isEmpty() ? DataLayoutSpec.noDataLayout() : DataLayoutSpec.partitioned(partitioning);
    }

    /** Columns that were copied from another table bring that table's ids and physical names, which must go. */
    private static void prepareFields(JsonNode type) {
        if (type.has("fields") && type.get("fields").isEmpty()) {
            throw CatalogException.invalid("A struct needs at least one field, or Parquet cannot store it.");
        }
        for (JsonNode field : type.path("fields")) {
            ObjectNode metadata = field.withObjectProperty("metadata");
            metadata.properties().removeIf(entry -> entry.getKey().startsWith("delta.columnMapping."));
            if (BOUNDED_STRING.matcher(field.path("type").asText()).matches()) {
                metadata.set(BOUNDED_TYPE, field.get("type"));
            }
            prepareFields(field.path("type"));
        }
        Stream.of("element-type", "key-type", "value-type")
                .filter(type::has)
                .map(type::get)
                .forEach(NewMetadata::prepareFields);
    }
}
