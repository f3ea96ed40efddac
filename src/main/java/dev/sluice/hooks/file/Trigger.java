package dev.sluice.hooks.file;

import dev.sluice.catalog.TableEvent.Kind;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One entry under {@code on}. An empty list of globs matches everything.
 *
 * @param eventType as the file spells it
 */
public record Trigger(String eventType, boolean pre, Kind kind, List<Glob> schemas, List<Glob> tables) {
    private static final Pattern EVENT = Pattern.compile("(pre|post)-(.*)");
    private static final Map<String, Kind> KINDS = Map.of(
            "commit",
            Kind.UPDATE,
            "create-table",
            Kind.CREATE,
            "drop-table",
            Kind.DROP,
            "rename-table",
            Kind.RENAME,
            "create-branch",
            Kind.CREATE,
            "delete-branch",
            Kind.DROP);

    static Trigger parse(String eventType, YamlValue filters) {
        Matcher event = EVENT.matcher(eventType);
        Kind kind = event.matches() ? KINDS.get(event.group(2)) : null;
        if (kind == null) {
            throw filters.invalid(
                    "is not an event. An event is pre- or post-, then commit, create-table, drop-table or rename-table");
        }
        filters.allowing("schemas", "tables", "branches");
        return new Trigger(
                eventType,
                event.group(1).equals("pre"),
                kind,
                globs(filters, "schemas", "branches"),
                globs(filters, "tables"));
    }

    public boolean matches(String schema, String table) {
        return matches(schemas, schema) && matches(tables, table);
    }

    private static boolean matches(List<Glob> globs, String name) {
        return globs.isEmpty() || globs.stream().anyMatch(glob -> glob.matches(name));
    }

    private static List<Glob> globs(YamlValue filters, String... keys) {
        return Stream.of(keys)
                .flatMap(key -> filters.get(key).list().stream())
                .map(Glob::parse)
                .toList();
    }
}
