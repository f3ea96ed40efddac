package dev.sluice.tasks;

/** The port to the one clock that all replicas share. Whatever deletes by age goes by it. */
public interface DatabaseClock {
    /** In epoch milliseconds. */
    long millis();
}
