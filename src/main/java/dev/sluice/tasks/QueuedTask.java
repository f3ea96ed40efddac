package dev.sluice.tasks;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A task as the queue holds it.
 *
 * @param attempts how often it has been started, the current run included
 * @param lease who may finish it: absent unless a worker has taken it
 */
public record QueuedTask(
        long id,
        UUID tableId,
        String kind,
        String subscriber,
        String payload,
        State state,
        int attempts,
        @Nullable String lastError,
        @Nullable UUID lease,
        Instant dueAt,
        Instant createdAt) {
    public enum State {
        WAITING,
        RUNNING,
        /** Waiting, after a failure. */
        RETRYING,
        /** Given up. It blocks nothing, and stays until an administrator retries or deletes it. */
        DEAD
    }
}
