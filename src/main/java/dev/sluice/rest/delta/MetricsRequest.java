package dev.sluice.rest.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import java.util.List;

/** Checks a metrics report, and keeps the fields that it knows, so that what is stored stays small. */
final class MetricsRequest {
    private static final List<String> COUNTERS = List.of(
            "num-files-added",
            "num-bytes-added",
            "num-files-removed",
            "num-bytes-removed",
            "num-rows-inserted",
            "num-rows-removed",
            "num-rows-updated");
    private static final int MAX_BINS = 1000;

    private MetricsRequest() {}

    static JsonNode report(JsonValue report) {
        ObjectNode kept = Json.object();
        JsonValue commit = report.get("commit-report");
        if (commit.isPresent()) {
            ObjectNode keptCommit = kept.putObject("commit-report");
            COUNTERS.forEach(counter -> keepCount(commit, counter, keptCommit));
            JsonValue histogram = commit.get("file-size-histogram");
            if (histogram.isPresent()) {
                keepHistogram(histogram, keptCommit.putObject("file-size-histogram"));
            }
        }
        return kept;
    }

    private static void keepHistogram(JsonValue histogram, ObjectNode kept) {
        JsonValue boundaries = histogram.get("sorted-bin-boundaries");
        List<Long> bins = boundaries.list(JsonValue::integer);
        if (bins.isEmpty()
                || bins.size() > MAX_BINS
                || bins.get(0) != 0
                || !bins.equals(bins.stream().sorted().distinct().toList())) {
            throw boundaries.invalid("must start at 0, ascend, and have at most " + MAX_BINS + " entries");
        }
        kept.set("sorted-bin-boundaries", boundaries.node());
        for (String field : List.of("file-counts", "total-bytes")) {
            JsonValue values = histogram.get(field);
            if (values.list(value -> value.atLeast(0)).size() != bins.size()) {
                throw values.invalid("must have as many entries as sorted-bin-boundaries");
            }
            kept.set(field, values.node());
        }
        keepCount(histogram, "commit-version", kept);
    }

    private static void keepCount(JsonValue from, String field, ObjectNode kept) {
        from.get(field).optional(count -> count.atLeast(0)).ifPresent(count -> kept.put(field, count));
    }
}
