package dev.sluice.postgres;

import dev.sluice.model.Task;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The end of every statement that changes a table: it queues the change's tasks, if a row was {@code changed}. */
final class TaskInserts {
    /**
     * Even when it updates nothing, the conflict clause locks the task that absorbs the new one. So no worker can start that
     * task, and miss this change, before the change is visible.
     */
    static final String AND_SELECT_CHANGED = """
            queued as (
                insert into tasks (table_id, kind, subscriber, payload, absorbing, due_at)
                select changed.id, task.kind, task.subscriber, task.payload, task.absorbing,
                       now() + task.delay * interval '1 millisecond'
                from changed, (select unnest(?::text[]), unnest(?::text[]), unnest(?::text[]), unnest(?::boolean[]), unnest(?::bigint[]))
                    as task (kind, subscriber, payload, absorbing, delay)
                on conflict (table_id, kind, subscriber) where absorbing
                do update set due_at = excluded.due_at where excluded.due_at < tasks.due_at)
            select from changed
            """;

    private TaskInserts() {}

    /** A statement's own parameters, followed by those of {@link #AND_SELECT_CHANGED}. */
    static @Nullable Object[] parameters(List<Task> tasks, @Nullable Object... own) {
        Object[] arrays = {
            tasks.stream().map(Task::kind).toArray(String[]::new),
            tasks.stream().map(Task::subscriber).toArray(String[]::new),
            tasks.stream().map(Task::payload).toArray(String[]::new),
            tasks.stream().map(Task::coalescing).toArray(Boolean[]::new),
            tasks.stream().mapToLong(task -> task.delay().toMillis()).toArray()
        };
        @Nullable Object[] all = Arrays.copyOf(own, own.length + arrays.length);
        System.arraycopy(arrays, 0, all, own.length, arrays.length);
        return all;
    }
}
