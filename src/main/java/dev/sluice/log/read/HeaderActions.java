package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.Domains;
import dev.sluice.model.Json;
import dev.sluice.model.Limits;
import dev.sluice.model.StatedMetadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The last protocol and metadata action of a replay, and the last action of each domain that the catalog understands. */
final class HeaderActions {
    private final Map<String, ObjectNode> inForce = new HashMap<>();

    /** Returns whether the action changes the metadata. The row-id high-water mark does not count: every insert moves it. */
    boolean take(ObjectNode action) {
        for (String kind : List.of("protocol", "metaData")) {
            if (action.hasNonNull(kind)) {
                // A log may give a property no value, which leaves it unset.
                if (action.path(kind).get("configuration") instanceof ObjectNode properties) {
                    properties.removeNulls();
                }
                inForce.put(kind, action);
                return true;
            }
        }
        String domain = action.path("domainMetadata").path("domain").asText();
        if (LoggedMetadata.understands(domain)) {
            inForce.put(domain, action);
        }
        return domain.equals(Domains.CLUSTERING);
    }

    /** The body of the protocol or metadata action, or a missing node. */
    JsonNode get(String kind) {
        return inForce.getOrDefault(kind, Json.object()).path(kind);
    }

    /** The actions are shared, and nothing changes them. */
    HeaderActions copy() {
        HeaderActions copy = new HeaderActions();
        copy.inForce.putAll(inForce);
        return copy;
    }

    StatedMetadata stated(Limits limits) {
        return LoggedMetadata.ofActions(inForce.values(), StatedMetadata.NONE, limits);
    }
}
