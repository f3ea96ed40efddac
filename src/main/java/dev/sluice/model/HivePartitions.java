package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names a partition's folder as Hive does. */
public record HivePartitions(List<String> columns) {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007f";

    /** With a final slash, or empty for a table without partitions. Nothing if the action does not give every value. */
    public Optional<String> folderOf(JsonNode fileAction) {
        StringBuilder folder = new StringBuilder();
        for (String column : columns) {
            Optional<JsonNode> value = fileAction
                    .path("partitionValues")
                    .propertyStream()
                    .filter(entry -> entry.getKey().equalsIgnoreCase(column))
                    .map(Map.Entry::getValue)
                    .findFirst();
            if (value.isEmpty()) {
                return Optional.empty();
            }
            String text = value.get().asText("");
            folder.append(escape(column))
                    .append('=')
                    .append(text.isEmpty() ? NULL_VALUE : escape(text))
                    .append('/');
        }
        return Optional.of(folder.toString());
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        text.codePoints().forEach(character -> {
            if (character < ' ' || ESCAPED.indexOf(character) >= 0) {
                escaped.append("%%%02X".formatted(character));
            } else {
                escaped.appendCodePoint(character);
            }
        });
        return escaped.toString();
    }
}
