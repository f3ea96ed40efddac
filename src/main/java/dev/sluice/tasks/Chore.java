package dev.sluice.tasks;

import java.time.Duration;

/** Upkeep that every replica runs on a timer. Every CDI bean of this type is used. A run should take moments. */
public interface Chore {
    Duration period();

    void run();
}
