package dev.sluice.postgres.tasks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.model.Json;
import dev.sluice.model.Task;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The end of every statement that changes a table: it queues the change's tasks, if a row was {@code changed}. */
public final class TaskInserts {
    public static final String AND_SELECT_CHANGED = queued("?::json") + "select from changed";

    private TaskInserts() {}

    /**
     * Even when it updates nothing, the conflict clause locks the task that absorbs the new one. So no worker can start that
     * task, and miss this change, before the change is visible.
     *
     * @param tasks an SQL expression whose value is the {@link #json} of a changed table's tasks
     */
    public static String queued(String tasks) {
        return """
                queued as (
                    insert into tasks (table_id, kind, subscriber, payload, absorbing, due_at)
                    select changed.id, task.kind, task.subscriber, task.payload, task.absorbing,
                           now() + task.delay * interval '1 millisecond'
                    from changed, json_to_recordset(%s)
                        as task (kind text, subscriber text, payload text, absorbing boolean, delay bigint)
                    on conflict (table_id, kind, subscriber) where absorbing
                    do update set due_at = excluded.due_at where excluded.due_at < tasks.due_at)
                """.formatted(tasks);
    }

    public static ArrayNode json(List<Task> tasks) {
        ArrayNode rows = Json.MAPPER.createArrayNode();
        for (Task task : tasks) {
            rows.addObject()
                    .put("kind", task.kind())
                    .put("subscriber", task.subscriber())
                    .put("payload", task.payload())
                    .put("absorbing", task.coalescing())
                    .put("delay", task.delay().toMillis());
        }
        return rows;
    }

    /** A statement's own parameters, followed by that of {@link #AND_SELECT_CHANGED}. */
    public static @Nullable Object[] parameters(List<Task> tasks, @Nullable Object... own) {
        @Nullable Object[] all = Arrays.copyOf(own, own.length + 1, Object[].class);
        all[own.length] = Json.write(json(tasks));
        return all;
    }
}
