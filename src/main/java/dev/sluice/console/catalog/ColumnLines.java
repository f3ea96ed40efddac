package dev.sluice.console.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Columns;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.SqlTypeParser;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads columns as people paste them from a CREATE TABLE: one on each line, perhaps with NOT NULL, a COMMENT and a comma. */
record ColumnLines(Limits limits) {
    private static final Pattern COMMENT = Pattern.compile("(?i)\\sCOMMENT\\s++'((?:[^']|'')*+)'$");
    private static final Pattern NOT_NULL = Pattern.compile("(?i)\\sNOT\\s++NULL$");

    Columns parse(String text) {
        ObjectNode struct = Json.object().put("type", "struct");
        ArrayNode fields = struct.putArray("fields");
        List<String> lines =
                text.lines().map(line -> line.strip().replaceFirst(",$", "")).toList();
        for (int index = 0; index < lines.size(); index++) {
            try {
                fieldsOf(lines.get(index)).forEach(fields::add);
            } catch (CatalogException e) {
                throw e.kind()
                        .error(
                                "Line " + (index + 1) + ": write a name and a whole SQL type on one line, such as"
                                        + " id bigint NOT NULL COMMENT 'The key', or buyer struct<name:string,age:int>.",
                                e);
            }
        }
        return Columns.parse(new JsonValue("columns", struct), limits);
    }

    private JsonNode fieldsOf(String line) {
        Matcher comment = COMMENT.matcher(line);
        Optional<String> remark = comment.find() ? Optional.of(comment.group(1).replace("''", "'")) : Optional.empty();
        Matcher notNull = NOT_NULL.matcher(comment.replaceFirst("").strip());
        boolean nullable = !notNull.find();
        JsonNode fields =
                new SqlTypeParser(limits).parseColumns(notNull.replaceFirst("")).fields();
        if (fields.get(fields.size() - 1) instanceof ObjectNode last) {
            last.put("nullable", nullable);
            remark.ifPresent(words -> last.withObjectProperty("metadata").put("comment", words));
        }
        return fields;
    }
}
