package dev.sluice.log;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Location;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** One pass over a commit file. It keeps the actions that a commit has at most one of, so any size takes little memory. */
final class CommitScan {
    private static final Set<String> KEPT = Set.of("commitInfo", "protocol", "metaData");

    private final Location file;
    private final ObjectNode kept = Json.object();
    private long size;

    private CommitScan(Location file) {
        this.file = file;
    }

    /** Readers take a commit a line at a time: they fail on an action that spans lines, and may miss a second on one line. */
    static CommitScan of(ObjectStore store, Location file) {
        CommitScan scan = new CommitScan(file);
        try (JsonParser parser = Actions.PARSERS.createParser(store.read(file))) {
            int previousLine = 0;
            // A file without any action is refused too, at its end.
            while (parser.nextToken() != null || previousLine == 0) {
                int line = parser.currentTokenLocation().getLineNr();
                if (!parser.isExpectedStartObjectToken() || line == previousLine) {
                    throw scan.notOnePerLine();
                }
                scan.readAction(parser);
                if (parser.currentTokenLocation().getLineNr() != line) {
                    throw scan.notOnePerLine();
                }
                previousLine = line;
            }
            scan.size = parser.currentLocation().getByteOffset();
        } catch (IOException e) {
            throw Actions.failure(file, e);
        }
        return scan;
    }

    long size() {
        return size;
    }

    String engineInfo() {
        return kept.path("commitInfo").path("engineInfo").asText("");
    }

    /** Engines go by the log, so it must keep the contract too, whatever the request tells the catalog. */
    void requireContract(ManagedContract contract, UUID tableId) {
        JsonValue actions = JsonValue.root(kept);
        try {
            actions.get("protocol").optional(LoggedMetadata::protocol).ifPresent(contract::checkProtocol);
            actions.get("metaData")
                    .optional(metaData -> configuration(metaData.get("configuration")))
                    .ifPresent(properties -> contract.checkProperties(tableId, properties));
        } catch (CatalogException e) {
            throw e.kind().error("In the commit file " + Text.quote(file) + ": " + e.getMessage(), e);
        }
    }

    private static Map<String, String> configuration(JsonValue configuration) {
        if (configuration.node() instanceof ObjectNode entries) {
            // A log may give a key no value, which leaves it unset.
            entries.removeNulls();
        }
        return configuration.optional(JsonValue::textMap).orElse(Map.of());
    }

    private void readAction(JsonParser parser) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String kind = parser.currentName();
            if (parser.nextToken() != JsonToken.VALUE_NULL && KEPT.contains(kind)) {
                kept.set(kind, Actions.TREES.<JsonNode>readTree(parser));
            } else {
                parser.skipChildren();
            }
        }
    }

    private CatalogException notOnePerLine() {
        return CatalogException.invalid(
                "The commit file " + Text.quote(file) + " must hold Delta actions, one JSON object on each line.");
    }
}
