package dev.sluice.model;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Validates a schema in Delta v1's JSON, and fails at the first thing that a Delta log could not store. */
final class ColumnCheck {
    private static final Pattern PRIMITIVE = Pattern.compile(
            "string|long|integer|short|byte|float|double|boolean|binary|date|timestamp|timestamp_ntz|variant|void"
                    + "|decimal|(var)?char\\(\\d{1,9}\\)|(geometry|geography)(\\([^()]+\\))?"
                    + "|interval (year( to month)?|month|(day|hour|minute|second)( to (hour|minute|second))?)");
    private static final Pattern DECIMAL = Pattern.compile("decimal\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");
    private static final int MAX_DECIMAL_PRECISION = 38;

    private final Limits limits;
    private int fieldsSeen;

    ColumnCheck(Limits limits) {
        this.limits = limits;
    }

    void checkSchema(JsonValue schema) {
        if (!schema.get("type").text().equals("struct")) {
            throw schema.get("type").invalid("must be 'struct'");
        }
        checkFields(schema, 0);
    }

    private void checkFields(JsonValue struct, int depth) {
        Set<String> names = new HashSet<>();
        for (JsonValue field : struct.get("fields").list(element -> element)) {
            Limits.require("The number of fields in the schema", ++fieldsSeen, limits.schemaFields(), "schema-fields");
            JsonValue name = field.get("name");
            if (name.text().isEmpty()) {
                throw name.invalid("must not be empty");
            }
            if (!names.add(Text.fold(name.text()))) {
                throw name.invalid("repeats " + Text.quote(name.text()) + "; column names are compared without case");
            }
            field.get("nullable").bool();
            field.get("metadata").object();
            checkType(field.get("type"), depth);
        }
    }

    private void checkType(JsonValue type, int depth) {
        if (!type.node().isObject()) {
            checkPrimitive(type);
            return;
        }
        Limits.require("The nesting of types", depth + 1L, limits.typeNesting(), "type-nesting");
        switch (type.get("type").text()) {
            case "struct" -> checkFields(type, depth + 1);
            case "array" -> {
                checkType(type.get("element-type"), depth + 1);
                type.get("contains-null").bool();
            }
            case "map" -> {
                checkType(type.get("key-type"), depth + 1);
                checkType(type.get("value-type"), depth + 1);
                type.get("value-contains-null").bool();
            }
            default ->
                throw type.get("type").invalid("must be 'struct', 'array' or 'map'; any other type is a plain string");
        }
    }

    private static void checkPrimitive(JsonValue type) {
        Matcher decimal = DECIMAL.matcher(type.text());
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            if (precision < 1 || precision > MAX_DECIMAL_PRECISION || Integer.parseInt(decimal.group(2)) > precision) {
                throw type.invalid("needs a precision from 1 to " + MAX_DECIMAL_PRECISION
                        + " and a scale no greater, but is " + Text.quote(type.text()));
            }
        } else if (!PRIMITIVE.matcher(type.text()).matches()) {
            throw type.invalid("is " + Text.quote(type.text()) + ", which is no Delta type");
        }
    }
}
