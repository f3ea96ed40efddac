package dev.sluice.postgres.events;

import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.catalog.events.EventFilter;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventOutcome;
import dev.sluice.catalog.events.EventType;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statement that lists events. It has only the conditions that the filter needs, so that each combination gets a plan of
 * its own, and no value is in its text.
 *
 * @param object the one whose id the events must have. The metastore stands for none.
 */
record EventQuery(EventFilter filter, Securable object, boolean byName) {
    private static final String STORED = """
            (select at, position, coalesce(object_id, '00000000-0000-0000-0000-000000000000') as tie, type, outcome, principal,
                    object_type, object_id, object_name, version, details, reason, request_id, count, last_at, catalog_id, schema_id
             from events
             where (at, position) < (:after.at, :after.sequence) and at < :filter.until
               and at >= greatest(:filter.since - :span, now_millis() - :retention) and last_at >= :filter.since %s
             order by at desc, position desc limit :limit)
            """;

    /** For commits and for version_authors. */
    private static final String LANDED_IN = """
            (select ratified_at, version, table_id, author from %s
             where ratified_at <= least(:after.at, :filter.until - 1) and author is not null
               and ratified_at >= greatest(:filter.since, now_millis() - :retention)
               and (ratified_at, version, table_id) < (:after.at, :after.sequence, :after.objectId) %s
             order by ratified_at desc, version desc, table_id desc limit :limit)
            """;

    /** A commit's record has no name, so it shows its table's present one, or the last. */
    private static final String LANDED = """
            select ratified_at, version, table_id, 'COMMIT', 'SUCCEEDED', author, 'TABLE', table_id,
                   coalesce((select coalesce(t.dropped_name, c.name || '.' || s.name || '.' || t.name) from tables t
                             left join namespaces s on s.id = t.schema_id left join namespaces c on c.id = s.parent_id
                             where t.id = table_id),
                            (select object_name from events where object_id = table_id and outcome = 'SUCCEEDED'
                             order by at desc limit 1),
                            table_id::text),
                   version, '{}', null, null, 1, ratified_at, null, null
            from (%s union %s) landed
            """;

    String sql() {
        String events = STORED.formatted(eventConditions());
        if (wantsCommits()) {
            String conditions = commitConditions();
            events += " union all "
                    + LANDED.formatted(
                            LANDED_IN.formatted("commits", conditions),
                            LANDED_IN.formatted("version_authors", conditions));
        }
        return "select * from (" + events + ") found order by at desc, position desc, tie desc limit :limit";
    }

    private boolean wantsCommits() {
        return isAnyOr(filter.type(), EventType.COMMIT)
                && isAnyOr(filter.outcome(), EventOutcome.SUCCEEDED)
                && isAnyOr(filter.objectType(), EventObject.Type.TABLE);
    }

    private String eventConditions() {
        return when(filter.type() != null, "type = :filter.type")
                + when(filter.outcome() != null, "outcome = :filter.outcome")
                // The partial index serves only a statement that repeats its condition.
                + when(!isAnyOr(filter.outcome(), EventOutcome.SUCCEEDED), "outcome <> 'SUCCEEDED'")
                + when(filter.principal() != null, "principal = :filter.principal")
                + when(filter.objectType() != null, "object_type = :filter.objectType")
                + when(filter.object() != null, "(" + hasId() + (byName ? " or " + hadName() : "") + ")");
    }

    private String commitConditions() {
        String present = switch (object.kind()) {
            case CATALOG -> "select t.id from namespaces s join tables t on t.schema_id = s.id where s.parent_id = :id";
            case SCHEMA -> "select id from tables where schema_id = :id";
            default -> "select :id::uuid";
        };
        String dropped = " union select object_id from events where type = 'DROP' and (" + hadName() + ")";
        return when(filter.principal() != null, "author = :filter.principal")
                + when(filter.object() != null, "table_id in (" + present + (byName ? dropped : "") + ")");
    }

    private String hasId() {
        return switch (object.kind()) {
            case METASTORE -> "false";
            case CATALOG -> "catalog_id = :id";
            case SCHEMA -> "schema_id = :id";
            default -> "object_id = :id";
        };
    }

    /** Also what happened under its earlier names to an object that was dropped under this one. */
    private String hadName() {
        String dropped = "select object_id from events where type = 'DROP' and outcome = 'SUCCEEDED' and " + hasName();
        return hasName()
                + (mayBeNamespace()
                                ? " or object_id in (%1$s) or schema_id in (%1$s) or catalog_id in (%1$s)"
                                // An array lets the index on object_id serve.
                                : " or object_id = any (array(%s))")
                        .formatted(dropped);
    }

    private boolean mayBeNamespace() {
        return Objects.requireNonNullElse(filter.object(), "").split("\\.", 3).length < 3
                && Stream.of(EventObject.Type.CATALOG, EventObject.Type.SCHEMA, EventObject.Type.TABLE)
                        .anyMatch(type -> isAnyOr(filter.objectType(), type));
    }

    /** Under the C collation, everything in {@code x} sorts between {@code x.} and {@code x/}. */
    private String hasName() {
        return object.kind() != Kind.TABLE
                ? "(object_key = :key or object_type in ('SCHEMA', 'TABLE') and object_key > :key || '.' and object_key < :key || '/')"
                : "object_key = :key";
    }

    private static String when(boolean needed, String condition) {
        return needed ? " and " + condition : "";
    }

    private static <T> boolean isAnyOr(@Nullable T wanted, T value) {
        return wanted == null || wanted.equals(value);
    }
}
