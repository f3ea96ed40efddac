package dev.sluice.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.model.Json;
import dev.sluice.model.Text;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one commit file says of itself. A predicate can hold a table's data, so an operation's parameters are left out, and so
 * is any metric that is not a number.
 *
 * @param growth the bytes added less the bytes removed, if every {@code remove} gives its size
 * @param schema the {@code schemaString}, if the commit has a {@code metaData} action
 */
record LoggedVersion(
        @Nullable Long inCommitTimestamp,
        @Nullable Long timestamp,
        @Nullable String operation,
        @Nullable String engine,
        Map<String, Long> metrics,
        long filesAdded,
        long filesRemoved,
        @Nullable Long growth,
        @Nullable String schema) {
    private static final int MAX_TEXT_LENGTH = 255;
    private static final int MAX_METRICS = 100;
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?[0-9]{1,18}");

    /** Writers put the actions in any order, so this reads them all. It closes the file. */
    static LoggedVersion read(Actions commit) {
        JsonNode info = Json.object();
        String schema = null;
        long added = 0;
        long removed = 0;
        long growth = 0;
        boolean sized = true;
        try (commit) {
            while (commit.hasNext()) {
                JsonNode action = commit.next();
                added += action.hasNonNull("add") ? 1 : 0;
                removed += action.hasNonNull("remove") ? 1 : 0;
                growth += action.path("add").path("size").asLong()
                        - action.path("remove").path("size").asLong();
                sized &= !action.hasNonNull("remove") || action.get("remove").hasNonNull("size");
                if (action.hasNonNull("commitInfo")) {
                    info = action.get("commitInfo");
                } else if (action.hasNonNull("metaData")) {
                    schema = action.get("metaData").path("schemaString").textValue();
                }
            }
        }
        return new LoggedVersion(
                number(info.path("inCommitTimestamp")),
                number(info.path("timestamp")),
                text(info.path("operation")),
                text(info.path("engineInfo")),
                metrics(info.path("operationMetrics")),
                added,
                removed,
                sized ? Long.valueOf(growth) : null,
                schema);
    }

    /** Spark writes its numbers as text. */
    private static Map<String, Long> metrics(JsonNode reported) {
        Map<String, Long> metrics = new TreeMap<>();
        reported.propertyStream()
                .filter(metric ->
                        WHOLE_NUMBER.matcher(metric.getValue().asText()).matches())
                .limit(MAX_METRICS)
                .forEach(metric -> metrics.put(
                        Text.storable(metric.getKey(), MAX_TEXT_LENGTH),
                        metric.getValue().asLong()));
        return metrics;
    }

    private static @Nullable Long number(JsonNode value) {
        return value.isIntegralNumber() ? value.longValue() : null;
    }

    private static @Nullable String text(JsonNode value) {
        return value.isTextual() ? Text.storable(value.textValue(), MAX_TEXT_LENGTH) : null;
    }
}
