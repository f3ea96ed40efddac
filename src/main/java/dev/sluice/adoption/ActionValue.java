package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.LoggedMetadata;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an action sets, unless it is about a file. A commit and a checkpoint spell that in different ways, and the checkpoint may
 * have the adoption, so neither makes a difference here.
 */
final class ActionValue {
    private ActionValue() {}

    static String of(ObjectNode action) {
        if (action.hasNonNull("txn")) {
            return action.at("/txn/version").asText();
        }
        if (action.hasNonNull("protocol")) {
            return Json.write(Protocols.ownFeatures(LoggedMetadata.protocol(JsonValue.root(action.get("protocol")))));
        }
        if (action.hasNonNull("metaData")) {
            return ofMetaData(action.get("metaData"));
        }
        JsonNode domain = action.path("domainMetadata");
        return Json.write(List.of(
                domain.path("removed").asBoolean(), domain.path("configuration").asText("")));
    }

    private static String ofMetaData(JsonNode metaData) {
        Map<String, JsonNode> properties = new TreeMap<>();
        metaData.path("configuration").forEachEntry(properties::put);
        properties.keySet().removeIf(HandoverCommit::setsProperty);
        return Json.write(List.of(
                metaData.path("description").asText(""),
                metaData.path("schemaString").asText(),
                metaData.path("partitionColumns").toString(),
                properties));
    }
}
