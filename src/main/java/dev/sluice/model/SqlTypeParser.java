package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses one request's Spark SQL type names into Delta v1 types. An unknown type name is kept as it is. */
public final class SqlTypeParser {
    private static final Pattern DECIMAL =
            Pattern.compile("(?i)(?:decimal|dec|numeric)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?");
    private static final Pattern NESTED = Pattern.compile("(?is)(array|map|struct)\\s*<(.*)>");
    private static final Pattern FIELD = Pattern.compile("(?s)(?:`((?:[^`]|``)++)`|([^\\s:`]++))\\s*+:?+(.+)");
    private static final Map<String, String> DELTA_SPELLINGS = Map.of(
            "bigint",
            "long",
            "int",
            "integer",
            "smallint",
            "short",
            "tinyint",
            "byte",
            "real",
            "float",
            "timestamp_ltz",
            "timestamp");

    private final Limits limits;
    private int fields;

    public SqlTypeParser(Limits limits) {
        this.limits = limits;
    }

    public JsonNode parse(String text) {
        return parse(text, 0);
    }

    /** A decimal with its precision and scale, which SQL lets one leave out. Any other type stays as it is. */
    public static String decimalSpelledOut(String text) {
        Matcher decimal = DECIMAL.matcher(text);
        return decimal.matches()
                ? "decimal(" + Objects.requireNonNullElse(decimal.group(1), "10") + ","
                        + Objects.requireNonNullElse(decimal.group(2), "0") + ")"
                : text;
    }

    /** A list of columns as in CREATE TABLE, such as {@code id bigint, tags array<string>}. */
    public Columns parseColumns(String list) {
        return Columns.parse(new JsonValue("columns", parse("struct<" + list + ">", -1)), limits);
    }

    private JsonNode parse(String text, int depth) {
        Matcher nested = NESTED.matcher(text.strip());
        if (!nested.matches()) {
            String name = decimalSpelledOut(text.strip().toLowerCase(Locale.ROOT));
            return TextNode.valueOf(DELTA_SPELLINGS.getOrDefault(name, name));
        }
        Limits.require("The nesting of types", depth + 1L, limits.typeNesting(), "type-nesting");
        String family = nested.group(1).toLowerCase(Locale.ROOT);
        List<String> parts = split(nested.group(2));
        ObjectNode type = Json.object().put("type", family);
        if (family.equals("struct")) {
            ArrayNode list = type.putArray("fields");
            parts.forEach(part -> list.add(field(part, depth + 1)));
        } else if (family.equals("array") && parts.size() == 1) {
            type.set("element-type", parse(parts.get(0), depth + 1));
            type.put("contains-null", true);
        } else if (family.equals("map") && parts.size() == 2) {
            type.set("key-type", parse(parts.get(0), depth + 1));
            type.set("value-type", parse(parts.get(1), depth + 1));
            type.put("value-contains-null", true);
        } else {
            throw malformed(text);
        }
        return type;
    }

    private JsonNode field(String text, int depth) {
        Matcher parts = FIELD.matcher(text.strip());
        if (!parts.matches()) {
            throw malformed(text);
        }
        ObjectNode field = Json.object()
                .put(
                        "name",
                        parts.group(1) == null ? parts.group(2) : parts.group(1).replace("``", "`"));
        field.set("type", parse(parts.group(3), depth));
        return field.put("nullable", true).set("metadata", Json.object());
    }

    /** Splits at the commas that are outside brackets and quoted names. */
    private List<String> split(String list) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int open = 0;
        boolean quoted = false;
        for (int index = 0; index < list.length(); index++) {
            char character = list.charAt(index);
            quoted ^= character == '`';
            if (quoted) {
                continue;
            }
            if (character == '<' || character == '(') {
                open++;
            } else if (character == '>' || character == ')') {
                open--;
            } else if (character == ',' && open == 0) {
                Limits.require("The number of fields in the schema", ++fields, limits.schemaFields(), "schema-fields");
                parts.add(list.substring(start, index));
                start = index + 1;
            }
        }
        if (open != 0 || quoted) {
            throw malformed(list);
        }
        if (!list.isBlank()) {
            parts.add(list.substring(start));
        }
        return parts;
    }

    private static CatalogException malformed(String text) {
        return CatalogException.invalid("A column's type_text is malformed at " + Text.quote(text)
                + ". Write it as Spark SQL does, such as map<string,struct<a:int>>, or send type_json.");
    }
}
