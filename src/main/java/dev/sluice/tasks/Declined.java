package dev.sluice.tasks;

import java.time.Duration;
import java.util.Optional;

/**
 * Thrown by a {@link TaskHandler} whose replica lacks a setting that the task needs. The task goes back to the queue for
 * another replica, with the reason and without having used an attempt.
 */
public final class Declined extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Declined(String reason) {
        super(reason, null, false, false);
    }

    public static void ifPresent(Optional<String> reason) {
        if (reason.isPresent()) {
            throw new Declined(reason.get());
        }
    }

    /** For a task that must end somehow even if no replica has the setting: it is declined only up to this age. */
    public static void ifPresent(Optional<String> reason, QueuedTask task, Duration maxAge) {
        // A leased task is due in a few seconds, so dueAt stands for the present on the database's clock.
        if (task.dueAt().isBefore(task.createdAt().plus(maxAge))) {
            ifPresent(reason);
        }
    }
}
