package dev.sluice.postgres.catalog;

import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.access.UpkeepAction;
import dev.sluice.access.UpkeepAction.TakeOverTable;
import dev.sluice.adoption.HandoverStore;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventType;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.postgres.events.EventWriter;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.tasks.TaskInserts;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The default {@link HandoverStore}. A trigger refuses other changes to a table that has the flag and the task. */
@Singleton
@DefaultBean
record PostgresHandovers(Database database, TableWrites tables, EventWriter events) implements HandoverStore {
    private static final String BEGIN = """
            with changed as (
                update tables set in_handover = true, revision = revision + 1
                where id = :table.id and revision = :table.revision
                returning id),
            """ + TaskInserts.AND_SELECT_CHANGED;

    /** The records of earlier commits stay, so that a resend is still recognised. Later ones are of a log that is gone. */
    private static final String COMPLETE = """
            with changed as (
                update tables
                set in_handover = false, storage_ahead = false, type = :storage.type, contract = :storage.contract,
                    columns = :columns, details = :details, revision = :revision, metadata_counter = :metadata_counter,
                    latest_version = :latest_version, latest_timestamp = :latest_timestamp,
                    published_version = :published_version, unpublished = null, metadata_version = :metadata_version,
                    metadata_timestamp = :metadata_timestamp, high_water_mark = :high_water_mark, uniform = null,
                    updated_by = :updated_by, updated_at = :updated_at
                where id = :seen.id and revision = :seen.revision
                returning id),
            ended as (delete from tasks where table_id in (select id from changed) and kind = 'handover'),
            stale as (delete from commits where table_id in (select id from changed) and version > :latest_version),
            unread as (delete from log_readings where table_id in (select id from changed)),
            unconverted as (
                update iceberg_conversions
                set revision = revision + 1, head = null, version = null, error = null, error_version = null
                where table_id in (select id from changed)),
            removed as (update exports set removing = true, revision = revision + 1 where table_id in (select id from changed)),
            """ + TaskInserts.AND_SELECT_CHANGED;

    private static final String ABANDON = """
            with changed as (
                update tables set in_handover = false, revision = revision + 1
                where id = :table.id and revision = :table.revision
                returning id),
            ended as (delete from tasks where table_id in (select id from changed) and kind = 'handover')
            select from changed
            """;

    @Override
    public boolean begin(Permit<? extends UpkeepAction> permit, Task handover) {
        return begin(permit.table(), handover);
    }

    @Override
    public Optional<UUID> registered(Permit<TakeOverTable> permit) {
        TakeOverTable wanted = permit.action();
        return database.sql("select id, location from tables where schema_id = :schemaId and name_key = :name.key")
                .bind("schemaId", permit.scope().get(Securable.Kind.SCHEMA).id())
                .bind("name", wanted.name())
                .first(row -> {
                    if (!wanted.location().toString().equals(row.getString("location"))) {
                        throw TableWrites.nameTaken(wanted.name());
                    }
                    return row.getObject("id", UUID.class);
                });
    }

    @Override
    public void registerAndBegin(Permit<TakeOverTable> permit, TableState table, Task handover) {
        events.with(TableEvents.created(permit, table), () -> {
            tables.insert(permit.scope().get(Securable.Kind.SCHEMA), table, List.of());
            begin(table, handover);
        });
    }

    @Override
    public Optional<String> pending(Permit<?> permit) {
        return database.sql("select payload from tasks where table_id = :id and kind = 'handover'")
                .bind("id", permit.table().id())
                .first(row -> row.getString("payload"));
    }

    @Override
    public boolean complete(Permit<?> permit, TableState after, List<Task> tasks) {
        String author = after.updated().by();
        Event event = Event.of(
                        after.isManaged() ? EventType.ADOPT : EventType.RELEASE, author, EventObject.of(permit.scope()))
                .atVersion(after.log().latest().version());
        return events.ifChanged(event, () -> {
            // Without a handover, the database only catches up with a commit that someone else may have made.
            boolean isOwnCommit = pending(permit).isPresent();
            boolean stored = database.sql(COMPLETE)
                    .bindAll(TableRows.valuesWithMetadata(after))
                    .bind("storage", after.storage())
                    .bind("seen", permit.table())
                    .bind("tasks", TaskInserts.json(tasks))
                    .hasRows();
            if (stored && isOwnCommit) {
                events.addAuthor(after, author);
            }
            return stored;
        });
    }

    @Override
    public void abandon(Permit<?> permit) {
        abandon(permit.table());
    }

    @Override
    public void abandonAndForget(Permit<?> permit) {
        database.run(() -> {
            if (abandon(permit.table())) {
                database.sql("delete from tables where id = :id")
                        .bind("id", permit.table().id())
                        .execute();
                events.add(Event.of(EventType.DROP, permit));
            }
        });
    }

    private boolean begin(TableState table, Task handover) {
        return database.sql(BEGIN)
                .bind("table", table)
                .bind("tasks", TaskInserts.json(List.of(handover)))
                .hasRows();
    }

    private boolean abandon(TableState table) {
        return database.sql(ABANDON).bind("table", table).hasRows();
    }
}
