package dev.sluice.retention;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.tasks.DatabaseClock;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;

/** Forgets old published commits. By then the log itself is the record, and nobody is still resending them. */
@Singleton
record CommitPruning(Retention retention, CommitSettings settings, DatabaseClock clock) {
    private static final int BATCH = 10_000;

    @Scheduled(identity = "Pruning commits", every = "1h", delayed = "30s", concurrentExecution = SKIP)
    void run() {
        long cutoff = clock.millis() - settings.recordRetention().toMillis();
        int pruned;
        do {
            pruned = retention.pruneCommits(cutoff, BATCH);
        } while (pruned == BATCH);
    }
}
