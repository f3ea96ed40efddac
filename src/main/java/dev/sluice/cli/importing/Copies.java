package dev.sluice.cli.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.Api;
import dev.sluice.cli.client.Bodies;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Places;
import dev.sluice.cli.client.Route;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells what an import has made from what was made here. The other server's grants and owners belong only on the former,
 * and since grants flow down, only on a catalog or a schema that holds nothing else.
 */
record Copies(Api source, Api target) {
    /** Marks an object as a copy, with the id of its original, so that a later run knows it for its own. */
    private static final String ORIGIN = "sluice.importedFrom";

    private static final int PAGE = 100;

    static Stream<JsonNode> children(Api server, FullName parent) {
        return server.list(parent.children().with("max_results", PAGE), parent.isCatalog() ? "schemas" : "tables");
    }

    /** The original's properties, with the mark. */
    static ObjectNode properties(FullName name, JsonNode original) {
        ObjectNode properties = Bodies.object();
        original.path("properties").forEachEntry(properties::set);
        return properties.put(ORIGIN, idOf(name, original));
    }

    /** Why the original's grants and owner would reach something that was made here, if they would. */
    Optional<String> overreach(FullName name, JsonNode original) {
        return target.find(name.classic()).flatMap(here -> {
            if (!isCopy(name, here, original)) {
                return Optional.of(
                        "This " + name.kind() + " was here before, so they would open what it already holds.");
            }
            if (!name.isTable() && !seesAllIn(name, here)) {
                return Optional.of(
                        "Only its owner or an administrator can see whether it holds more than was imported.");
            }
            return firstOwnIn(name)
                    .map(own -> "They would also open " + own + ", which is not a copy of the other server's.");
        });
    }

    private Optional<FullName> firstOwnIn(FullName parent) {
        if (parent.isTable()) {
            return Optional.empty();
        }
        Map<String, JsonNode> originals = children(source, parent)
                .collect(Collectors.toMap(Copies::key, child -> child, (first, second) -> first));
        for (JsonNode here : children(target, parent).toList()) {
            FullName name = parent.child(here.path("name").asText());
            JsonNode original = originals.get(key(here));
            Optional<FullName> own =
                    original != null && isCopy(name, here, original) ? firstOwnIn(name) : Optional.of(name);
            if (own.isPresent()) {
                return own;
            }
        }
        return Optional.empty();
    }

    /** MANAGE lets one change the grants, but does not show the tables. */
    private boolean seesAllIn(FullName namespace, JsonNode here) {
        JsonNode me = target.get(Route.SLUICE.child("me"));
        List<String> names = Stream.concat(
                        Stream.of(me.path("name").asText()), Bodies.texts(me.path("groups")).stream())
                .toList();
        return me.path("administrator").asBoolean()
                || names.contains(here.path("owner").asText())
                || (!namespace.isCatalog()
                        && names.contains(target.get(namespace.parent().classic())
                                .path("owner")
                                .asText()));
    }

    /** A take-over sets no mark and needs none: a folder that both servers have as managed has come from there. */
    private static boolean isCopy(FullName name, JsonNode here, JsonNode original) {
        return TableCopier.isManaged(original)
                ? TableCopier.isManaged(here)
                        && Places.areSame(TableCopier.locationOf(here), TableCopier.locationOf(original))
                : here.path("properties").path(ORIGIN).asText().equals(idOf(name, original));
    }

    private static String idOf(FullName name, JsonNode original) {
        return original.path(name.isCatalog() ? "id" : name.kind() + "_id").asText(name.toString());
    }

    private static String key(JsonNode object) {
        return object.path("name").asText().toLowerCase(Locale.ROOT);
    }
}
