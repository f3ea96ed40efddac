package dev.sluice.log.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.StoredField;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Protocol;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.Text;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.tablefeatures.TableFeature;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Checks that a table's schema, properties and protocol agree. Unknown features are accepted. */
public final class MetadataRules {
    private static final Map<String, String> FEATURE_OF_SWITCH = Map.ofEntries(
            Map.entry("delta.appendOnly", "appendOnly"),
            Map.entry("delta.enableChangeDataFeed", "changeDataFeed"),
            Map.entry("delta.enableDeletionVectors", "deletionVectors"),
            Map.entry("delta.enableRowTracking", "rowTracking"),
            Map.entry("delta.enableTypeWidening", "typeWidening"),
            Map.entry("delta.enableVariantShredding", "variantShredding"),
            Map.entry("delta.enableIcebergCompatV1", "icebergCompatV1"),
            Map.entry("delta.enableIcebergCompatV2", "icebergCompatV2"),
            Map.entry("delta.enableIcebergCompatV3", "icebergCompatV3"),
            Map.entry("delta.enableIcebergWriterCompatV1", "icebergWriterCompatV1"),
            Map.entry("delta.enableIcebergWriterCompatV3", "icebergWriterCompatV3"));

    private static final Pattern SWITCH = Pattern.compile("(?i)true|false");

    private static final List<String> OTHER_SWITCHES = List.of(
            "delta.rowTrackingSuspended",
            "delta.randomizeFilePrefixes",
            "delta.enableExpiredLogCleanup",
            "delta.checkpoint.writeStatsAsJson",
            "delta.checkpoint.writeStatsAsStruct");

    /** Engines parse these on every read or write, and fail on a bad value. */
    private static final List<TableConfig<?>> PARSED_PROPERTIES = List.of(
            TableConfig.CHECKPOINT_INTERVAL,
            TableConfig.CHECKPOINT_POLICY,
            TableConfig.COLUMN_MAPPING_MAX_COLUMN_ID,
            TableConfig.COLUMN_MAPPING_MODE,
            TableConfig.DATA_SKIPPING_NUM_INDEXED_COLS,
            TableConfig.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP,
            TableConfig.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION,
            TableConfig.LOG_RETENTION,
            TableConfig.SET_TRANSACTION_RETENTION,
            TableConfig.TOMBSTONE_RETENTION,
            TableConfig.UNIVERSAL_FORMAT_ENABLED_FORMATS);

    /** The same, where Kernel has no parser to ask. */
    private static final Map<String, Pattern> FORM_OF_PROPERTY = Map.of(
            "delta.isolationLevel", Pattern.compile("(?i)Serializable|WriteSerializable|SnapshotIsolation"),
            "delta.randomPrefixLength", Pattern.compile("\\+?0*[1-9]\\d{0,8}"));

    private static final Map<String, String> FEATURE_OF_TYPE = Map.of(
            "timestamp_ntz", "timestampNtz",
            "variant", "variantType",
            "geometry", "geospatial",
            "geography", "geospatial");

    private static final Map<String, String> FEATURE_OF_FIELD_METADATA = Map.of(
            "delta.invariants", "invariants",
            "delta.generationExpression", "generatedColumns",
            "delta.identity.start", "identityColumns");

    private static final List<String> ROW_TRACKING_COLUMNS = List.of(
            TableConfig.MATERIALIZED_ROW_ID_COLUMN_NAME.getKey(),
            TableConfig.MATERIALIZED_ROW_COMMIT_VERSION_COLUMN_NAME.getKey());

    private static final String MAX_COLUMN_ID = TableConfig.COLUMN_MAPPING_MAX_COLUMN_ID.getKey();

    private final TableMetadata table;
    private final Map<String, String> properties;
    private final Set<Integer> columnIds = new HashSet<>();
    private final BooleanSupplier mayHaveUserTypes;

    private MetadataRules(TableMetadata table, BooleanSupplier mayHaveUserTypes) {
        this.mayHaveUserTypes = mayHaveUserTypes;
        this.table = table;
        this.properties = table.properties();
    }

    /** For a whole log, whose latest {@code metaData} action is given. */
    public static void check(TableMetadata table, JsonNode metaData) {
        check(table, () -> CommitFile.declaresUserDefinedType(metaData));
    }

    /** For a table whose protocol is still to be chosen. */
    public static void checkPropertyValues(TableMetadata table) {
        new MetadataRules(table, () -> false).checkPropertyValues();
    }

    static void check(TableMetadata table, BooleanSupplier mayHaveUserTypes) {
        MetadataRules rules = new MetadataRules(table, mayHaveUserTypes);
        rules.checkProtocol(Objects.requireNonNull(table.protocol()));
        rules.checkPropertyValues();
        rules.checkPropertyFeatures();
        List<StoredField> columns = StoredField.columnsOf(table);
        rules.checkFields(columns);
        rules.checkPartitioning();
        if (RowIdRules.isEnabled(table)) {
            rules.checkRowTrackingColumns(columns);
        }
    }

    static boolean isOn(TableMetadata table, String property) {
        return Boolean.parseBoolean(table.properties().get(property));
    }

    static boolean supports(TableMetadata table, String feature) {
        return table.hasWriterFeature(feature) || table.hasWriterFeature(feature + "-preview");
    }

    static void requireFeature(TableMetadata table, String feature, String user) {
        if (!supports(table, feature)) {
            throw CatalogException.invalid(user + " needs the feature " + feature + " in the protocol.");
        }
    }

    private void checkProtocol(Protocol protocol) {
        for (String name : protocol.writerFeatures()) {
            TableFeature feature = TableFeatures.TABLE_FEATURE_MAP.get(name);
            if (feature == null) {
                continue;
            }
            if (feature.isReaderWriterFeature() && !protocol.readerFeatures().contains(name)) {
                throw CatalogException.invalid("The feature " + name + " must also be among the readerFeatures.");
            }
            feature.requiredFeatures()
                    .forEach(required -> requireFeature(table, required.featureName(), "The feature " + name));
        }
    }

    private void checkPropertyValues() {
        properties.forEach((key, value) -> {
            boolean isSwitch = FEATURE_OF_SWITCH.containsKey(key) || OTHER_SWITCHES.contains(key);
            Pattern form = isSwitch ? SWITCH : FORM_OF_PROPERTY.get(key);
            if (form != null && !form.matcher(value).matches()) {
                throw unusable(key);
            }
        });
        for (TableConfig<?> property : PARSED_PROPERTIES) {
            try {
                property.fromMetadata(properties);
            } catch (RuntimeException e) {
                throw unusable(property.getKey());
            }
        }
    }

    private void checkPropertyFeatures() {
        for (String key : properties.keySet()) {
            String feature = FEATURE_OF_SWITCH.get(key);
            if (feature != null && isOn(table, key)) {
                requireFeature(table, feature, "The property " + key);
                if (feature.startsWith("iceberg")
                        && StoredField.mappingMode(table).equals("none")) {
                    throw CatalogException.invalid("The property " + key + " needs column mapping.");
                }
            } else if (key.startsWith("delta.constraints.")) {
                requireFeature(table, "checkConstraints", "The property " + Text.quote(key));
            }
        }
        if (!StoredField.mappingMode(table).equals("none")) {
            requireFeature(table, "columnMapping", "The property " + StoredField.MAPPING_MODE);
        }
        if ("v2".equals(properties.get("delta.checkpointPolicy"))) {
            requireFeature(table, "v2Checkpoint", "The property delta.checkpointPolicy");
        }
        String version = TableConfig.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION.getKey();
        String timestamp = TableConfig.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP.getKey();
        if (properties.containsKey(version) != properties.containsKey(timestamp)) {
            throw CatalogException.invalid("The properties " + version + " and " + timestamp + " go together.");
        }
    }

    private void checkFields(List<StoredField> fields) {
        Set<String> storedNames = new HashSet<>();
        for (StoredField field : fields) {
            if (field.mapped()) {
                checkMapping(field);
            }
            if (!storedNames.add(Text.fold(field.storedName()))) {
                throw CatalogException.invalid(column(field) + " shares its physical name with another.");
            }
            FEATURE_OF_FIELD_METADATA.forEach((key, feature) -> {
                if (field.metadata().has(key)) {
                    requireFeature(table, feature, column(field));
                }
            });
            checkType(field, field.type());
        }
    }

    private void checkType(StoredField field, JsonNode type) {
        if (type.isTextual()) {
            String feature = FEATURE_OF_TYPE.get(type.textValue().split("\\(", 2)[0]);
            if (feature != null) {
                requireFeature(table, feature, column(field));
            }
            return;
        }
        switch (type.path("type").asText()) {
            case "array" -> checkType(field, type.path("element-type"));
            case "map" -> {
                checkType(field, type.path("key-type"));
                checkType(field, type.path("value-type"));
            }
            default -> {
                // Column mapping stops at a user-defined type.
                boolean mapped =
                        field.mapped() && (type.findValue(StoredField.ID) != null || !mayHaveUserTypes.getAsBoolean());
                checkFields(StoredField.of(type.path("fields"), mapped));
            }
        }
    }

    private void checkMapping(StoredField field) {
        JsonNode physicalName = field.metadata().path(StoredField.PHYSICAL_NAME);
        JsonNode id = field.metadata().path(StoredField.ID);
        if (!physicalName.isTextual() || physicalName.textValue().isEmpty() || !id.isInt()) {
            throw CatalogException.invalid(column(field) + " needs a physical name (" + StoredField.PHYSICAL_NAME
                    + ") and an id (" + StoredField.ID + "), because the table has column mapping.");
        }
        if (!columnIds.add(id.intValue())) {
            throw CatalogException.invalid(column(field) + " shares its " + StoredField.ID + " with another.");
        }
        String highest = properties.get(MAX_COLUMN_ID);
        if (highest != null && id.intValue() > Long.parseLong(highest)) {
            throw CatalogException.invalid(
                    column(field) + " has an id above " + MAX_COLUMN_ID + ", so the next new column could get it too.");
        }
    }

    private void checkPartitioning() {
        for (StoredField column : StoredField.partitionColumnsOf(table)) {
            if (!table.partitionColumns().contains(column.name())) {
                throw CatalogException.invalid(
                        "partitionColumns must spell " + Text.quote(column.name()) + " as the schema does.");
            }
            if (!column.type().isTextual() || column.type().textValue().equals("variant")) {
                throw CatalogException.invalid(column(column) + " has a type that a table cannot be partitioned by.");
            }
        }
        if (!table.partitionColumns().isEmpty() && !table.clusteringColumns().isEmpty()) {
            throw CatalogException.invalid("A table cannot have both partition columns and clustering columns.");
        }
    }

    private void checkRowTrackingColumns(List<StoredField> columns) {
        if (isOn(table, "delta.rowTrackingSuspended")) {
            throw CatalogException.invalid("delta.enableRowTracking and delta.rowTrackingSuspended are both true.");
        }
        Set<String> taken = new HashSet<>();
        columns.forEach(column -> taken.addAll(List.of(column.name(), column.storedName())));
        for (String key : ROW_TRACKING_COLUMNS) {
            String name = properties.get(key);
            if (name == null || !taken.add(name)) {
                throw CatalogException.invalid("Row tracking needs the property " + key + ", with an unused name.");
            }
        }
    }

    private CatalogException unusable(String key) {
        return CatalogException.invalid("The property " + key + " has a value that Delta engines cannot use: "
                + Text.quote(String.valueOf(properties.get(key))) + ".");
    }

    private static String column(StoredField field) {
        return "The column " + Text.quote(field.name());
    }
}
