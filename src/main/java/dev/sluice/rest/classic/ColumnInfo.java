package dev.sluice.rest.classic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Columns;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.LogSchema;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.Text;
import dev.sluice.rest.SnakeCase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column as the classic API describes it. Its numbers are never absent, because DuckDB requires them. */
@SnakeCase
record ColumnInfo(
        String name,
        String typeText,
        String typeJson,
        String typeName,
        int typePrecision,
        int typeScale,
        @Nullable String typeIntervalType,
        int position,
        @Nullable String comment,
        boolean nullable,
        @Nullable Integer partitionIndex) {

    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+),(\\d+)\\)");

    static List<ColumnInfo> of(TableMetadata metadata) {
        List<String> partitionKeys =
                metadata.partitionColumns().stream().map(Text::fold).toList();
        List<ColumnInfo> columns = new ArrayList<>();
        for (JsonNode field : metadata.columns().fields()) {
            String name = field.path("name").asText();
            String typeText = SqlTypes.text(field.path("type"));
            Matcher decimal = DECIMAL.matcher(typeText);
            boolean isDecimal = decimal.matches();
            int partitionIndex = partitionKeys.indexOf(Text.fold(name));
            columns.add(new ColumnInfo(
                    name,
                    typeText,
                    Json.write(LogSchema.fieldToLog(field)),
                    SqlTypes.name(field.path("type")),
                    isDecimal ? Integer.parseInt(decimal.group(1)) : 0,
                    isDecimal ? Integer.parseInt(decimal.group(2)) : 0,
                    null,
                    columns.size(),
                    field.path("metadata").path("comment").textValue(),
                    field.path("nullable").booleanValue(),
                    partitionIndex < 0 ? null : partitionIndex));
        }
        return columns;
    }

    /** In the order of their positions. */
    static List<ColumnInfo> parseAll(JsonValue list, Limits limits) {
        List<ColumnInfo> columns =
                list.optional(all -> all.list(ColumnInfo::parse)).orElse(List.of());
        if (columns.size() > limits.schemaFields()) {
            throw list.invalid("is over the limit of " + limits.schemaFields() + " (sluice.limits.schema-fields)");
        }
        return columns.stream()
                .sorted(Comparator.comparingInt(ColumnInfo::position))
                .toList();
    }

    static Columns toColumns(List<ColumnInfo> columns, Limits limits) {
        ObjectNode struct = Json.object().put("type", "struct");
        struct.putArray("fields")
                .addAll(columns.stream().map(ColumnInfo::toField).toList());
        return Columns.parse(new JsonValue("columns", struct), limits);
    }

    static List<String> partitionColumns(List<ColumnInfo> columns) {
        return columns.stream()
                .filter(column -> column.partitionIndex() != null)
                .sorted(Comparator.comparingInt(column -> Objects.requireNonNull(column.partitionIndex())))
                .map(ColumnInfo::name)
                .toList();
    }

    private static ColumnInfo parse(JsonValue column) {
        return new ColumnInfo(
                column.get("name").text(),
                column.get("type_text").text(),
                column.get("type_json").text(),
                column.get("type_name").text(),
                number(column.get("type_precision")),
                number(column.get("type_scale")),
                column.get("type_interval_type").orNull(JsonValue::text),
                number(column.get("position")),
                column.get("comment").orNull(JsonValue::text),
                column.get("nullable").optional(JsonValue::bool).orElse(true),
                column.get("partition_index").orNull(ColumnInfo::number));
    }

    private static int number(JsonValue value) {
        return value.isPresent() ? value.between(0, Integer.MAX_VALUE) : 0;
    }

    /** Clients put either the whole field or just its type in type_json. */
    private JsonNode toField() {
        String subject = "The type_json of the column " + Text.quote(name);
        JsonNode given = Json.parse(subject, typeJson);
        if (!given.isTextual() && !given.hasNonNull("type")) {
            throw CatalogException.invalid(
                    subject + " must hold a Delta field or type, but is " + Text.quote(typeJson) + ".");
        }
        // Escaped twice, half a pair has passed the check of the body. The database would store a question mark for it.
        if (!Text.isStorable(Json.write(given))) {
            throw CatalogException.invalid(subject + " holds half a surrogate pair.");
        }
        boolean wholeField = given.has("name");
        ObjectNode field = Json.object().put("name", name);
        field.set("type", LogSchema.typeFromLog(wholeField ? given.path("type") : given));
        field.put("nullable", nullable);
        ObjectNode metadata = field.putObject("metadata");
        if (wholeField && given.get("metadata") instanceof ObjectNode givenMetadata) {
            metadata.setAll(givenMetadata);
        }
        if (comment != null) {
            metadata.put("comment", comment);
        }
        return field;
    }
}
