package dev.sluice.hooks;

import dev.sluice.hooks.runs.RunStore;
import dev.sluice.tasks.Chore;
import dev.sluice.tasks.DatabaseClock;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;

/** Forgets old runs, and closes the pre runs of a server that died. Its post runs are attempted again instead. */
@Singleton
final class RunPruning implements Chore {
    private static final int MAX_BATCHES = 50;
    private static final Duration GRACE = Duration.ofMinutes(5);

    private final RunStore store;
    private final HookSettings settings;
    private final DatabaseClock clock;

    RunPruning(RunStore store, HookSettings settings, DatabaseClock clock) {
        this.store = store;
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public Duration period() {
        return Duration.ofMinutes(1);
    }

    @Override
    public void run() {
        Instant now = Instant.ofEpochMilli(clock.millis());
        store.abandon(now.minus(settings.preTimeout()).minus(GRACE).toEpochMilli());
        int batches = 1;
        while (store.prune(now.minus(settings.runRetention()).toEpochMilli()) && batches < MAX_BATCHES) {
            batches++;
        }
    }
}
