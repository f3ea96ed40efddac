package dev.sluice.postgres.tasks;

import dev.sluice.access.Permit;
import dev.sluice.access.UpkeepAction.ChangeTask;
import dev.sluice.access.UpkeepAction.ListTasks;
import dev.sluice.postgres.sql.Sql;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskRecords;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** The default {@link TaskRecords}. */
@Singleton
@DefaultBean
final class PostgresTaskRecords implements TaskRecords {
    private static final String LIST = "select * from (select *, " + PostgresTaskQueue.STATE + """
             as state from tasks) task
            where id > ? and state = coalesce(?, state) and kind = coalesce(?, kind) and table_id = coalesce(?::uuid, table_id)
            order by id limit ?
            """;

    /** A dead task takes a new id: under its old one it could start while a later task of its line is running. */
    private static final String RETRY = """
            with hastened as (
                update tasks set due_at = now() where id = ? and not dead and (lease is null or due_at <= now()) returning id),
            exhumed as (delete from tasks where id = ? and dead returning *),
            queued as (
                insert into tasks (table_id, kind, subscriber, payload, absorbing, due_at)
                select table_id, kind, subscriber, payload, false, now() from exhumed returning id)
            select from hastened union all select from queued
            """;

    private final Sql sql;

    PostgresTaskRecords(Sql sql) {
        this.sql = sql;
    }

    @Override
    public List<QueuedTask> list(Permit<ListTasks> permit, Filter filter, long afterId, int limit) {
        return sql.query(
                LIST,
                PostgresTaskQueue::read,
                afterId,
                Objects.toString(filter.state(), null),
                filter.kind(),
                filter.tableId(),
                limit);
    }

    @Override
    public boolean retry(Permit<ChangeTask> permit) {
        return sql.finds(RETRY, permit.action().id(), permit.action().id());
    }

    @Override
    public boolean deleteDead(Permit<ChangeTask> permit) {
        return sql.update(
                        "delete from tasks where id = ? and dead",
                        permit.action().id())
                > 0;
    }
}
