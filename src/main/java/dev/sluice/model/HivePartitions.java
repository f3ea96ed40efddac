package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** Names a partition's folder as Hive does. */
public record HivePartitions(List<String> columns) {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007f";

    /** Empty if the action lacks a partition value, which a {@code remove} may. */
    public Optional<String> folderOf(JsonNode fileAction) {
        boolean complete =
                columns.stream().allMatch(column -> value(fileAction, column).isPresent());
        return complete ? Optional.of(folderTakingAbsentAsNull(fileAction)) : Optional.empty();
    }

    /** With a final slash, or empty for a table without partitions. */
    public String folderTakingAbsentAsNull(JsonNode fileAction) {
        StringBuilder folder = new StringBuilder();
        for (String column : columns) {
            String text = value(fileAction, column).orElse("");
            folder.append(escape(column))
                    .append('=')
                    .append(text.isEmpty() ? NULL_VALUE : escape(text))
                    .append('/');
        }
        return folder.toString();
    }

    private static Optional<String> value(JsonNode fileAction, String column) {
        return fileAction
                .path("partitionValues")
                .propertyStream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(column))
                .map(entry -> entry.getValue().asText(""))
                .findFirst();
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
