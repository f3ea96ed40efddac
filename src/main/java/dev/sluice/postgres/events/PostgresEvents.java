package dev.sluice.postgres.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.DiscoveryAction.ReadEvents;
import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventFilter;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventOutcome;
import dev.sluice.catalog.events.EventSettings;
import dev.sluice.catalog.events.EventStore;
import dev.sluice.catalog.events.EventType;
import dev.sluice.catalog.events.StoredEvent;
import dev.sluice.catalog.events.Tally;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.postgres.sql.Database;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** The default {@link EventStore}. Age goes by the database's clock. */
@Singleton
@DefaultBean
record PostgresEvents(Database database, EventWriter writer, EventSettings settings, Clock clock)
        implements EventStore {
    private static final int PRUNED_AT_ONCE = 10_000;

    private static final String PRUNE_EVENTS = """
            delete from events where ctid = any (array(
                select ctid from events where at < now_millis() - :retention order by at limit :limit for update skip locked))
            """;

    private static final String PRUNE_AUTHORS = """
            delete from version_authors where ctid = any (array(
                select a.ctid from unreadable_versions u
                join version_authors a on a.table_id = u.table_id and a.version < u.below_version
                where coalesce(a.ratified_at, 0) < now_millis() - :retention
                limit :limit for update of a skip locked))
            """;

    private static final String PRUNE_MARKS = """
            delete from unreadable_versions u
            where not exists (select from version_authors where table_id = u.table_id and version < u.below_version)
              and not exists (select from commits where table_id = u.table_id and version < u.below_version)
            """;

    @Override
    public List<StoredEvent> list(
            Permit<ReadEvents> permit, EventFilter filter, boolean byName, StoredEvent.Position after, int limit) {
        Securable object = permit.scope().leaf();
        return database.sql(new EventQuery(filter, object, byName).sql())
                .bind("filter", filter)
                .bind("id", object.id())
                .bind("key", EventWriter.key(Objects.requireNonNullElse(filter.object(), "")))
                .bind("after", after)
                .bind("span", Tally.SPAN.toMillis())
                .bind("retention", settings.retention().toMillis())
                .bind("limit", limit)
                .list(PostgresEvents::read);
    }

    @Override
    public void save(List<Tally> tallies) {
        writer.save(tallies, clock.millis());
    }

    @Override
    public boolean prune() {
        if (prune(PRUNE_EVENTS) || prune(PRUNE_AUTHORS)) {
            return true;
        }
        database.sql(PRUNE_MARKS).execute();
        return false;
    }

    private boolean prune(String statement) {
        return database.sql(statement)
                        .bind("retention", settings.retention().toMillis())
                        .bind("limit", PRUNED_AT_ONCE)
                        .execute()
                == PRUNED_AT_ONCE;
    }

    private static StoredEvent read(ResultSet row) throws SQLException {
        Event event = new Event(
                EventType.valueOf(row.getString("type")),
                EventOutcome.valueOf(row.getString("outcome")),
                row.getString("principal"),
                new EventObject(
                        EventObject.Type.valueOf(row.getString("object_type")),
                        row.getObject("object_id", UUID.class),
                        row.getString("object_name"),
                        row.getObject("catalog_id", UUID.class),
                        row.getObject("schema_id", UUID.class)),
                row.getObject("version", Long.class),
                JsonValue.root(Json.read(row.getString("details"), JsonNode.class))
                        .<Object>map(JsonValue::node),
                row.getString("reason"));
        return new StoredEvent(
                new StoredEvent.Position(row.getLong("at"), row.getLong("position"), row.getObject("tie", UUID.class)),
                event,
                row.getString("request_id"),
                row.getLong("count"),
                row.getLong("last_at"));
    }
}
