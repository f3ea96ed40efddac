package dev.sluice.rest.classic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Columns;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.LogSchema;
import dev.sluice.model.SqlTypeParser;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.Text;
import dev.sluice.rest.SnakeCase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,9}),(\\d{1,9})\\)");
    private static final Pattern NEEDS_PARAMETERS =
            Pattern.compile("(?i)decimal|char|varchar|interval|array|map|struct");

    static List<ColumnInfo> of(TableMetadata metadata) {
        JsonNode asGiven = metadata.classicFields().get(TableInfo.COLUMNS);
        if (asGiven != null) {
            // An older server stores a type without its parameters.
            return Arrays.stream(Json.MAPPER.convertValue(asGiven, ColumnInfo[].class))
                    .map(ColumnInfo::withParameters)
                    .toList();
        }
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
        List<JsonValue> given = list.optional(all -> all.list(column -> column)).orElse(List.of());
        if (given.size() > limits.schemaFields()) {
            throw list.invalid("is over the limit of " + limits.schemaFields() + " (sluice.limits.schema-fields)");
        }
        SqlTypeParser types = new SqlTypeParser(limits);
        return IntStream.range(0, given.size())
                .mapToObj(index -> parse(given.get(index), index, types))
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

    /** Either of type_json and type_text is enough, and the other spellings are worked out from it. */
    private static ColumnInfo parse(JsonValue column, int index, SqlTypeParser types) {
        String name = column.get("name").text();
        boolean nullable = column.get("nullable").or(JsonValue::bool, true);
        int precision = number(column.get("type_precision"));
        int scale = number(column.get("type_scale"));
        String interval = column.get("type_interval_type").orNull(JsonValue::text);
        String json = column.get("type_json").orNull(JsonValue::text);
        JsonValue text = column.get("type_text");
        if (json == null) {
            ObjectNode field = Json.object().put("name", name);
            field.set("type", types.parse(withParameters(text.text(), precision, scale, interval)));
            json = Json.write(
                    LogSchema.fieldToLog(field.put("nullable", nullable).set("metadata", Json.object())));
        }
        JsonValue family = column.get("type_name");
        return new ColumnInfo(
                        name,
                        text.isPresent() ? text.text() : textOf(typeIn(name, json)),
                        json,
                        family.isPresent() ? family.text() : SqlTypes.name(typeIn(name, json)),
                        precision,
                        scale,
                        interval,
                        column.get("position").or(ColumnInfo::number, index),
                        column.get("comment").orNull(JsonValue::text),
                        nullable,
                        column.get("partition_index").orNull(ColumnInfo::number))
                .withParameters();
    }

    /** Clients put a type's parameters in type_text, in type_json or in fields of their own, and readers look in any. */
    private ColumnInfo withParameters() {
        String text = withParameters(typeText, typePrecision, typeScale, typeIntervalType);
        if (NEEDS_PARAMETERS.matcher(text).matches()) {
            text = textOfJson().orElse(text);
        }
        text = SqlTypeParser.decimalSpelledOut(text);
        Matcher decimal = DECIMAL.matcher(text);
        boolean isDecimal = decimal.matches();
        return new ColumnInfo(
                name,
                text,
                typeJson,
                typeName,
                isDecimal ? Integer.parseInt(decimal.group(1)) : typePrecision,
                isDecimal ? Integer.parseInt(decimal.group(2)) : typeScale,
                typeIntervalType,
                position,
                comment,
                nullable,
                partitionIndex);
    }

    private static String withParameters(String type, int precision, int scale, @Nullable String interval) {
        String family = type.toLowerCase(Locale.ROOT);
        return switch (family) {
            case "decimal", "dec", "numeric" -> precision == 0 ? type : "decimal(" + precision + "," + scale + ")";
            case "char", "varchar" -> precision == 0 ? type : family + "(" + precision + ")";
            case "interval" ->
                interval == null || interval.isBlank() ? type : "interval " + interval.toLowerCase(Locale.ROOT);
            default -> type;
        };
    }

    /** For a non-Delta table type_json may be anything, so it is used only if it is a Delta type that fits type_text. */
    private Optional<String> textOfJson() {
        try {
            JsonNode type = typeIn(name, typeJson);
            String text = SqlTypes.text(type);
            boolean whole = type.isTextual() || type.has("fields") || type.has("element-type") || type.has("key-type");
            return whole && text.startsWith(typeText.toLowerCase(Locale.ROOT)) ? Optional.of(text) : Optional.empty();
        } catch (CatalogException e) {
            return Optional.empty();
        }
    }

    /** A bare decimal stays bare, so that it takes the column's precision and scale. */
    private static String textOf(JsonNode type) {
        return type.asText().equals("decimal") ? "decimal" : SqlTypes.text(type);
    }

    private static int number(JsonValue value) {
        return value.isPresent() ? value.between(0, Integer.MAX_VALUE) : 0;
    }

    private static JsonNode parseJson(String column, String typeJson) {
        String subject = "The type_json of the column " + Text.quote(column);
        JsonNode given = Json.parse(subject, typeJson);
        if (!given.isTextual() && !given.hasNonNull("type")) {
            throw CatalogException.invalid(
                    subject + " must hold a Delta field or type, but is " + Text.quote(typeJson) + ".");
        }
        // A doubly escaped lone surrogate passes the check of the body. The database would store it as "?".
        if (!Text.isStorable(Json.write(given))) {
            throw CatalogException.invalid(subject + " holds half a surrogate pair.");
        }
        return given;
    }

    private static JsonNode typeIn(String column, String typeJson) {
        return typeIn(parseJson(column, typeJson));
    }

    /** Clients put either the whole field or just its type in type_json. */
    private static JsonNode typeIn(JsonNode given) {
        return LogSchema.typeFromLog(given.has("name") ? given.path("type") : given);
    }

    private JsonNode toField() {
        JsonNode given = parseJson(name, typeJson);
        JsonNode type = typeIn(given);
        ObjectNode field = Json.object().put("name", name);
        // A bare decimal would mean decimal(10,0), whatever the column's other fields say.
        boolean bareDecimal =
                type.asText().equals("decimal") && DECIMAL.matcher(typeText).matches();
        field.set("type", bareDecimal ? TextNode.valueOf(typeText) : type);
        field.put("nullable", nullable);
        ObjectNode metadata = field.putObject("metadata");
        if (given.has("name") && given.get("metadata") instanceof ObjectNode givenMetadata) {
            metadata.setAll(givenMetadata);
        }
        if (comment != null) {
            metadata.put("comment", comment);
        }
        return field;
    }
}
