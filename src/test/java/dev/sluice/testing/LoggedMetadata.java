package dev.sluice.testing;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Keeps a fixture's log in step with what it tells the catalog. {@code table} has the shape of a Delta v1 create. */
public record LoggedMetadata(ObjectNode table) {
    public List<JsonNode> initialActions() {
        List<JsonNode> actions = new ArrayList<>(List.of(protocol(), metaData()));
        actions.addAll(domainsSet(table.path("domain-metadata")));
        return actions;
    }

    LoggedMetadata after(JsonNode updates) {
        ObjectNode next = table.deepCopy();
        ObjectNode properties = next.withObjectProperty("properties");
        for (JsonNode update : updates) {
            switch (update.path("action").asText()) {
                case "set-properties" -> properties.setAll((ObjectNode) update.get("updates"));
                case "remove-properties" -> update.get("removals").forEach(key -> properties.remove(key.asText()));
                case "set-protocol" -> next.set("protocol", update.get("protocol"));
                case "set-columns" -> next.set("columns", update.get("columns"));
                case "set-partition-columns" -> next.set("partition-columns", update.get("partition-columns"));
                case "set-table-comment" -> next.set("comment", update.get("comment"));
                default -> {}
            }
        }
        return new LoggedMetadata(next);
    }

    /** The log actions that say what these Delta v1 updates say. */
    List<JsonNode> actionsFor(JsonNode updates) {
        LoggedMetadata next = after(updates);
        List<JsonNode> actions = new ArrayList<>(List.of(next.protocol(), next.metaData()));
        actions.removeAll(List.of(protocol(), metaData()));
        for (JsonNode update : updates) {
            if (update.path("action").asText().equals("set-domain-metadata")) {
                actions.addAll(domainsSet(update.get("updates")));
            }
            update.path("domains").forEach(domain -> actions.add(domain(domain.asText(), object(), true)));
        }
        return actions;
    }

    private JsonNode protocol() {
        JsonNode protocol = table.path("protocol");
        ObjectNode action = object();
        action.set("minReaderVersion", protocol.get("min-reader-version"));
        action.set("minWriterVersion", protocol.get("min-writer-version"));
        action.set("readerFeatures", protocol.get("reader-features"));
        action.set("writerFeatures", protocol.get("writer-features"));
        return object("protocol", action.removeNulls());
    }

    private JsonNode metaData() {
        UUID id = UUID.nameUUIDFromBytes(table.path("location").asText().getBytes(StandardCharsets.UTF_8));
        ObjectNode action = object("id", id, "format", object("provider", "parquet", "options", object()));
        action.set("description", table.get("comment"));
        action.put("schemaString", Columns.schemaString(table.path("columns")));
        action.set("partitionColumns", partitionColumns());
        action.set("configuration", table.get("properties"));
        action.set("createdTime", table.get("last-commit-timestamp-ms"));
        return object("metaData", action.removeNulls());
    }

    /** Writers spell them as the schema does, whatever their user wrote. */
    private JsonNode partitionColumns() {
        List<String> names = table.at("/columns/fields")
                .valueStream()
                .map(field -> field.path("name").asText())
                .toList();
        return array(table.path("partition-columns")
                .valueStream()
                .map(given -> names.stream()
                        .filter(given.asText()::equalsIgnoreCase)
                        .findFirst()
                        .orElse(given.asText()))
                .toArray());
    }

    private static List<JsonNode> domainsSet(JsonNode domains) {
        return domains.propertyStream()
                .map(entry -> domain(entry.getKey(), entry.getValue(), false))
                .toList();
    }

    private static JsonNode domain(String name, JsonNode configuration, boolean removed) {
        return object(
                "domainMetadata",
                object("domain", name, "configuration", configuration.toString(), "removed", removed));
    }
}
