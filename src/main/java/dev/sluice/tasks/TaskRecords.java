package dev.sluice.tasks;

import dev.sluice.access.Permit;
import dev.sluice.access.UpkeepAction.ChangeTask;
import dev.sluice.access.UpkeepAction.ListTasks;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The port through which administrators list, retry and delete tasks. */
public interface TaskRecords {
    /** An absent part matches every task. */
    record Filter(
            QueuedTask.@Nullable State state,
            @Nullable String kind,
            @Nullable UUID tableId) {}

    /** Oldest first. */
    List<QueuedTask> list(Permit<ListTasks> permit, Filter filter, long afterId, int limit);

    /** Makes a waiting task due, or queues a dead one again behind the newer ones. False if there is no such task. */
    boolean retry(Permit<ChangeTask> permit);

    /** False unless the task was dead. */
    boolean deleteDead(Permit<ChangeTask> permit);
}
