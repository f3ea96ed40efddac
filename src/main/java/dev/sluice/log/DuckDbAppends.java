package dev.sluice.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.model.TableMetadata;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * DuckDB 1.5.5 ignores column mapping when it inserts: it writes columns under their logical names, and every reader then
 * finds nulls in their place. Refusing the commit turns that silent loss into an error.
 */
final class DuckDbAppends {
    private static final String MODE = "delta.columnMapping.mode";
    private static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";

    private DuckDbAppends() {}

    /** A DuckDB that follows the mapping shows it in its files' statistics, which use the physical names too. */
    static void check(String engineInfo, TableMetadata table, Supplier<Actions> commit) {
        if (!engineInfo.startsWith("DuckDB")
                || table.properties().getOrDefault(MODE, "none").equalsIgnoreCase("none")) {
            return;
        }
        Set<String> mapped = new HashSet<>();
        collectMappedNames(table.columns().fields(), mapped);
        if (!mapped.isEmpty()
                && firstAdd(commit).filter(add -> !mentionsAny(add, mapped)).isPresent()) {
            throw CatalogException.invalid(
                    "This DuckDB does not follow the table's column mapping, so its rows would read back as nulls."
                            + " Write with another engine, or create the table with the property " + MODE + "=none.");
        }
    }

    /** The physical names that differ from their logical ones, at any depth. */
    private static void collectMappedNames(JsonNode node, Set<String> names) {
        JsonNode physical = node.path("metadata").path(PHYSICAL_NAME);
        if (physical.isTextual() && !physical.equals(node.get("name"))) {
            names.add(physical.textValue());
        }
        node.forEach(child -> collectMappedNames(child, names));
    }

    private static Optional<JsonNode> firstAdd(Supplier<Actions> commit) {
        try (Actions actions = commit.get()) {
            while (actions.hasNext()) {
                JsonNode add = actions.next().get("add");
                if (add != null) {
                    return Optional.of(add);
                }
            }
            return Optional.empty();
        }
    }

    private static boolean mentionsAny(JsonNode add, Set<String> names) {
        JsonNode statistics =
                Json.parse("The stats of an add action", add.path("stats").asText("{}"));
        return names.stream().anyMatch(name -> statistics.findValue(name) != null);
    }
}
