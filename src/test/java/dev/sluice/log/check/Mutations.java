package dev.sluice.log.check;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.testing.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Spoils a commit file at random: its lines, its actions' values, and the JSON inside their strings. */
record Mutations(Random random) {
    private static final JsonNode VALUES = Json.parse("""
            [null, true, false, 0, 1, -1, 2, 7, 1.5, 4294967296, 99999999999999999999, {}, [], ["day"], ["id"], {"a": {}},
             "", " ", "x", "0", "-1", "true", "false", "TRUE", "none", "id", "name", "day", "DAY", "address", "col-1", "col-2",
             "a b", "%", "a:b", "2026-13-45", "2026-02-01", "long", "integer", "string", "date", "timestamp_ntz", "variant",
             "decimal(3,1)", "u", "i", "p", "csv", "classic", "interval 1 month", "{}", "[]", "null", "first.parquet",
             "clustering", "timestampNtz", "appendOnly", "rowTracking", "delta.clustering", "delta.rowTracking"]
            """);

    private record Place(JsonNode value, Consumer<JsonNode> set, Runnable remove) {}

    String spoil(List<ObjectNode> actions) {
        ArrayNode file = array(actions.toArray()).deepCopy();
        for (int count = random.nextInt(4) == 0 ? 2 : 1; count > 0; count--) {
            spoil(file);
        }
        List<String> lines =
                new ArrayList<>(file.valueStream().map(JsonNode::toString).toList());
        switch (random.nextInt(30)) {
            case 0 -> Collections.swap(lines, random.nextInt(lines.size()), random.nextInt(lines.size()));
            case 1 -> lines.add(pick(lines));
            case 2 -> lines.add(random.nextInt(lines.size()), pick(List.of("", " ", "{}", "null")));
            case 3 -> lines.set(lines.size() - 1, pick(lines).substring(1));
            default -> {}
        }
        return String.join(pick(List.of("\n", "\n", "\r\n")), lines) + pick(List.of("\n", "\n", ""));
    }

    private void spoil(JsonNode root) {
        List<Place> places = new ArrayList<>();
        collect(root, places);
        Place place = pick(places);
        String text = place.value().asText();
        if (text.startsWith("{\"") && random.nextInt(10) > 0) {
            JsonNode inner = Json.parse(text);
            spoil(inner);
            place.set().accept(TextNode.valueOf(inner.toString()));
        } else if (random.nextInt(3) == 0) {
            place.remove().run();
        } else {
            place.set().accept(VALUES.get(random.nextInt(VALUES.size())).deepCopy());
        }
    }

    /** JSON inside a string has many places of its own, so it is listed several times. */
    private static void collect(JsonNode node, List<Place> places) {
        List<Place> children = new ArrayList<>();
        if (node instanceof ObjectNode object) {
            object.forEachEntry((key, value) ->
                    children.add(new Place(value, other -> object.set(key, other), () -> object.remove(key))));
        } else if (node instanceof ArrayNode array) {
            for (int index = 0; index < array.size(); index++) {
                int at = index;
                children.add(new Place(array.get(at), other -> array.set(at, other), () -> array.remove(at)));
            }
        }
        for (Place child : children) {
            places.addAll(Collections.nCopies(1 + child.value().asText().length() / 20, child));
            collect(child.value(), places);
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
