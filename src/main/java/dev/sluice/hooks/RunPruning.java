package dev.sluice.hooks;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.sluice.hooks.runs.RunStore;
import dev.sluice.tasks.DatabaseClock;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;

/** Deletes old runs, and marks the pre-hook runs of a server that died as failed. Its post hooks are run again instead. */
@Singleton
record RunPruning(RunStore store, HookSettings settings, DatabaseClock clock) {
    private static final int MAX_BATCHES = 50;
    private static final Duration GRACE = Duration.ofMinutes(5);

    @Scheduled(identity = "Pruning hook runs", every = "1m", delayed = "30s", concurrentExecution = SKIP)
    void run() {
        Instant now = Instant.ofEpochMilli(clock.millis());
        store.abandon(now.minus(settings.preTimeout()).minus(GRACE).toEpochMilli());
        int batches = 1;
        while (store.prune(now.minus(settings.runRetention()).toEpochMilli()) && batches < MAX_BATCHES) {
            batches++;
        }
    }
}
