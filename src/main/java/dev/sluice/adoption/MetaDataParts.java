package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@code metaData} has a layout, which files must fit, and labels: the name, the comment and the user's own properties. */
final class MetaDataParts {
    private static final String PROPERTIES = "configuration";

    private MetaDataParts() {}

    static boolean haveSameLayout(JsonNode one, JsonNode other) {
        return layout(one).equals(layout(other));
    }

    /** A copy of an action. If it is a {@code metaData}, it has each change to a label that lies between two others. */
    static ObjectNode withLabelChanges(ObjectNode action, JsonNode before, JsonNode after) {
        ObjectNode copy = action.deepCopy();
        if (copy.get("metaData") instanceof ObjectNode metaData) {
            applyChanges(before, after, Set.of("name", "description")::contains, metaData);
            applyChanges(
                    before.path(PROPERTIES),
                    after.path(PROPERTIES),
                    key -> !isDeltas(key),
                    metaData.withObjectProperty(PROPERTIES));
        }
        return copy;
    }

    /** The adoption itself has switched in-commit timestamps on. */
    private static List<Object> layout(JsonNode metaData) {
        return List.of(
                metaData.path("schemaString"),
                metaData.path("partitionColumns"),
                metaData.path(PROPERTIES)
                        .propertyStream()
                        .filter(property -> isDeltas(property.getKey())
                                && !HandoverCommit.TIMESTAMP_PROPERTIES.contains(property.getKey()))
                        .collect(Collectors.toSet()));
    }

    private static boolean isDeltas(String property) {
        return property.startsWith("delta.");
    }

    /** Writers differ in whether they leave a field out or set it to null. */
    private static void applyChanges(JsonNode before, JsonNode after, Predicate<String> isLabel, ObjectNode target) {
        Stream.concat(before.propertyStream(), after.propertyStream())
                .map(Map.Entry::getKey)
                .filter(isLabel)
                .filter(key -> !Objects.equals(
                        before.path(key).textValue(), after.path(key).textValue()))
                .forEach(key -> {
                    if (after.hasNonNull(key)) {
                        target.set(key, after.get(key));
                    } else {
                        target.remove(key);
                    }
                });
    }
}
