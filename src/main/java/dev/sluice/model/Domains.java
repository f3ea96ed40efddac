package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The metadata domains that the catalog understands. Others are stored as they come. */
public final class Domains {
    public static final String CLUSTERING = "delta.clustering";
    public static final String CLUSTERING_COLUMNS = "clusteringColumns";
    public static final String ROW_TRACKING = "delta.rowTracking";
    public static final String HIGH_WATER_MARK = "rowIdHighWaterMark";

    private Domains() {}

    /** Reads configurations by domain name, and checks those of the known domains. */
    public static Map<String, JsonNode> parse(JsonValue domains) {
        Map<String, JsonNode> parsed = new LinkedHashMap<>();
        domains.map(value -> value).forEach((domain, configuration) -> {
            // Generated clients send null for the known domains that they leave alone.
            if (configuration.isPresent()) {
                if (domain.equals(CLUSTERING)) {
                    clusteringColumns(configuration);
                } else if (domain.equals(ROW_TRACKING)) {
                    configuration.get(HIGH_WATER_MARK).atLeast(-1);
                }
                parsed.put(domain, configuration.node());
            }
        });
        return parsed;
    }

    static List<List<String>> clusteringColumns(JsonValue configuration) {
        return configuration.get(CLUSTERING_COLUMNS).list(JsonValue::texts);
    }

    static Map<String, JsonNode> withoutRowTracking(Map<String, JsonNode> domains) {
        Map<String, JsonNode> rest = new HashMap<>(domains);
        rest.remove(ROW_TRACKING);
        return rest;
    }

    public static @Nullable Long highWaterMark(Map<String, JsonNode> domains) {
        JsonNode rowTracking = domains.get(ROW_TRACKING);
        return rowTracking == null ? null : rowTracking.path(HIGH_WATER_MARK).longValue();
    }
}
