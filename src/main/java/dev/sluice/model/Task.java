package dev.sluice.model;

import java.time.Duration;

/**
 * Work that follows from a change to a table, stored by the statement that makes the change.
 *
 * @param kind selects the handler
 * @param subscriber tasks of one table, kind and subscriber run one at a time, in order
 * @param delay how long to wait before the first attempt
 * @param coalescing whether a like task that has not yet started does this one's work too
 */
public record Task(String kind, String subscriber, String payload, Duration delay, boolean coalescing) {
    /** A task that must itself be delivered. */
    public static Task message(String kind, String subscriber, String payload) {
        return new Task(kind, subscriber, payload, Duration.ZERO, false);
    }

    /** A reminder to catch up with the table, whatever has happened to it by then. */
    public static Task wakeUp(String kind, String subscriber, Duration delay) {
        return new Task(kind, subscriber, "", delay, true);
    }
}
