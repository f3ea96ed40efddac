package dev.sluice.model;

import java.time.Duration;

/**
 * Work that follows from a change to a table, stored by the statement that makes the change.
 *
 * @param kind selects the handler
 * @param subscriber tasks of one table, kind and subscriber run one at a time, in order
 * @param delay how long to wait before the first attempt
 * @param coalescing whether this task is merged into an equal one that has not started yet
 */
public record Task(String kind, String subscriber, String payload, Duration delay, boolean coalescing) {
    /** A task that is always delivered, and never merged with another. */
    public static Task message(String kind, String subscriber, String payload) {
        return new Task(kind, subscriber, payload, Duration.ZERO, false);
    }

    /** A task without a payload, whose handler works from the table's current state. Pending ones are merged. */
    public static Task wakeUp(String kind, String subscriber, Duration delay) {
        return new Task(kind, subscriber, "", delay, true);
    }
}
