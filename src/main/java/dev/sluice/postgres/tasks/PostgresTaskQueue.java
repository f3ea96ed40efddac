package dev.sluice.postgres.tasks;

import dev.sluice.model.Task;
import dev.sluice.postgres.sql.Sql;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskQueue;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The default {@link TaskQueue}. Every time in it is the database's, so the replicas' clocks do not matter. */
@Singleton
@DefaultBean
final class PostgresTaskQueue implements TaskQueue {
    static final String STATE = """
            case when dead then 'DEAD' when lease is not null and due_at > now() then 'RUNNING'
                 when last_error is not null then 'RETRYING' else 'WAITING' end""";

    private static final String LEASE = """
            update tasks
            set lease = gen_random_uuid(), absorbing = false, attempts = attempts + 1, due_at = now() + ? * interval '1 millisecond'
            where id = any (array(
                select picked.id
                from unnest(?::text[], ?::int[]) as wanted (kind, slots), lateral (
                    select id from tasks task
                    where kind = wanted.kind and not dead and due_at <= now() and id <> all (?::bigint[]) and id = (
                        select min(id) from tasks line
                        where (line.table_id, line.kind, line.subscriber) = (task.table_id, task.kind, task.subscriber) and not line.dead)
                    order by due_at limit wanted.slots for update skip locked) picked))
            returning *, 'RUNNING' as state
            """;

    /** Scans the tables, because an index on their versions would be rewritten by every commit. */
    private static final String ADD_WHERE_UNPUBLISHED = """
            with changed as (
                select id from tables where status = 'ACTIVE' and latest_version > published_version
                except select table_id from tasks where kind = ?),
            """ + TaskInserts.AND_SELECT_CHANGED;

    private final Sql sql;

    PostgresTaskQueue(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void add(UUID tableId, Task task) {
        sql.finds(
                "with changed as (select ?::uuid as id), " + TaskInserts.AND_SELECT_CHANGED,
                TaskInserts.parameters(List.of(task), tableId));
    }

    @Override
    public void addWhereUnpublished(Task task) {
        sql.finds(ADD_WHERE_UNPUBLISHED, TaskInserts.parameters(List.of(task), task.kind()));
    }

    @Override
    public List<QueuedTask> lease(Map<String, Integer> wanted, Set<Long> skipped, Duration duration) {
        return sql.query(
                LEASE,
                PostgresTaskQueue::read,
                duration.toMillis(),
                wanted.keySet().toArray(String[]::new),
                wanted.values().toArray(Integer[]::new),
                skipped.toArray(Long[]::new));
    }

    @Override
    public boolean renew(QueuedTask task, Duration duration) {
        return sql.update(
                        "update tasks set due_at = now() + ? * interval '1 millisecond' where id = ? and lease = ?",
                        duration.toMillis(),
                        task.id(),
                        task.lease())
                > 0;
    }

    @Override
    public void finish(QueuedTask task) {
        sql.update("delete from tasks where id = ? and lease = ?", task.id(), task.lease());
    }

    @Override
    public void release(QueuedTask task, Duration pause, String payload, int attempts, @Nullable String error) {
        sql.update("""
                update tasks set lease = null, due_at = now() + ? * interval '1 millisecond', payload = ?, attempts = ?, last_error = ?
                where id = ? and lease = ?
                """, pause.toMillis(), payload, attempts, storable(error), task.id(), task.lease());
    }

    @Override
    public void bury(QueuedTask task, String error) {
        sql.update(
                "update tasks set lease = null, dead = true, last_error = ? where id = ? and lease = ?",
                storable(error),
                task.id(),
                task.lease());
    }

    /** An error may quote anything, and PostgreSQL's text holds no NUL. */
    private static @Nullable String storable(@Nullable String error) {
        return error == null ? null : error.replace('\0', '\uFFFD');
    }

    static QueuedTask read(ResultSet row) throws SQLException {
        return new QueuedTask(
                row.getLong("id"),
                row.getObject("table_id", UUID.class),
                row.getString("kind"),
                row.getString("subscriber"),
                row.getString("payload"),
                QueuedTask.State.valueOf(row.getString("state")),
                row.getInt("attempts"),
                row.getString("last_error"),
                row.getObject("lease", UUID.class),
                row.getTimestamp("due_at").toInstant(),
                row.getTimestamp("created_at").toInstant());
    }
}
