package dev.sluice.postgres.tasks;

import dev.sluice.access.Permit;
import dev.sluice.access.UpkeepAction.ChangeTask;
import dev.sluice.access.UpkeepAction.ListTasks;
import dev.sluice.adoption.WatchedVersions;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventType;
import dev.sluice.postgres.events.EventWriter;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.Securables;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskRecords;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The default {@link TaskRecords}. */
@Singleton
@DefaultBean
record PostgresTaskRecords(Database database, EventWriter events) implements TaskRecords {
    private static final String LIST = """
            select * from (
                select *, case when dead then 'DEAD' when lease is not null and due_at > now() then 'RUNNING'
                               when last_error is not null then 'RETRYING' else 'WAITING' end as state
                from tasks) task
            where id > :afterId and state = coalesce(:filter.state, state) and kind = coalesce(:filter.kind, kind)
              and table_id = coalesce(:filter.tableId::uuid, table_id)
            order by id limit :limit
            """;

    /** A dead task takes a new id: under its old one it could start while a later task of the same table, kind and subscriber runs. */
    private static final String RETRY = """
            with made_due as (
                update tasks set due_at = now() where id = :id and not dead and (lease is null or due_at <= now())
                returning table_id, kind),
            revived as (delete from tasks where id = :id and dead returning *),
            queued as (
                insert into tasks (table_id, kind, subscriber, payload, absorbing, due_at, catalog_id)
                select table_id, kind, subscriber, payload, false, now(), catalog_id from revived returning table_id, kind)
            select * from made_due union all select * from queued
            """;

    @Override
    public List<QueuedTask> list(Permit<ListTasks> permit, Filter filter, long afterId, int limit) {
        return database.sql(LIST)
                .bind("afterId", afterId)
                .bind("filter", filter)
                .bind("limit", limit)
                .list(PostgresTaskQueue::read);
    }

    @Override
    public boolean retry(Permit<ChangeTask> permit) {
        return change(permit, "retry", RETRY);
    }

    @Override
    public boolean deleteDead(Permit<ChangeTask> permit) {
        // A dead watch is the only record of where a released table's log was overwritten.
        return change(
                permit,
                "delete",
                "delete from tasks where id = :id and dead and kind <> '" + WatchedVersions.TASK_KIND
                        + "' returning table_id, kind");
    }

    /** Runs a statement that returns the task's table and kind, and stores its event. False if it found no task. */
    private boolean change(Permit<ChangeTask> permit, String operation, String statement) {
        long id = permit.action().id();
        return database.transaction(() -> {
            Optional<Map.Entry<UUID, String>> changed = database.sql(statement)
                    .bind("id", id)
                    .first(row -> Map.entry(row.getObject("table_id", UUID.class), row.getString("kind")));
            changed.ifPresent(task -> events.add(Event.of(EventType.CHANGE_TASK, permit, table(task.getKey()))
                    .with("operation", operation)
                    .with("task", id)
                    .with("kind", task.getValue())));
            return changed.isPresent();
        });
    }

    /** A task can outlive its table. */
    private EventObject table(UUID id) {
        return database.sql("select * from " + Securables.SQL + " found where id = :id")
                .bind("id", id)
                .first(Securables::read)
                .orElseGet(() -> EventObject.named(EventObject.Type.TABLE, id.toString()));
    }
}
