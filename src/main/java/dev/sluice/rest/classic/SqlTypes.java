package dev.sluice.rest.classic;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells a Delta v1 type as the classic API does. */
final class SqlTypes {
    private static final Map<String, String> SQL_SPELLINGS = Map.of(
            "long", "bigint", "integer", "int", "short", "smallint", "byte", "tinyint", "decimal", "decimal(10,0)");
    private static final Map<String, String> NAMES =
            Map.of("integer", "INT", "varchar", "STRING", "void", "NULL", "geometry", "BINARY", "geography", "BINARY");
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

    private SqlTypes() {}

    /** Spark's lower-case spelling, such as {@code struct<a:bigint>}. */
    static String text(JsonNode type) {
        if (type.isTextual()) {
            String primitive = type.textValue();
            return SQL_SPELLINGS.getOrDefault(
                    primitive, primitive.startsWith("decimal") ? primitive.replaceAll("\\s", "") : primitive);
        }
        return switch (type.path("type").asText()) {
            case "array" -> "array<" + text(type.path("element-type")) + ">";
            case "map" -> "map<" + text(type.path("key-type")) + "," + text(type.path("value-type")) + ">";
            default ->
                type.path("fields")
                        .valueStream()
                        .map(field -> quoted(field.path("name").asText()) + ":" + text(field.path("type")))
                        .collect(Collectors.joining(",", "struct<", ">"));
        };
    }

    /** The type's family, such as DECIMAL or ARRAY. */
    static String name(JsonNode type) {
        String family = (type.isTextual() ? type : type.path("type")).asText().split("[( ]", 2)[0];
        return NAMES.getOrDefault(family, family.toUpperCase(Locale.ROOT));
    }

    private static String quoted(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
    }
}
