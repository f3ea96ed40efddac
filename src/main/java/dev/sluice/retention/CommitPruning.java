package dev.sluice.retention;

import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.tasks.Chore;
import dev.sluice.tasks.DatabaseClock;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Forgets old published commits. By then the log itself is the record, and nobody is still resending them. */
@Singleton
final class CommitPruning implements Chore {
    private static final int BATCH = 10_000;

    private final Retention retention;
    private final CommitSettings settings;
    private final DatabaseClock clock;

    CommitPruning(Retention retention, CommitSettings settings, DatabaseClock clock) {
        this.retention = retention;
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public Duration period() {
        return Duration.ofHours(1);
    }

    @Override
    public void run() {
        long cutoff = clock.millis() - settings.recordRetention().toMillis();
        int pruned;
        do {
            pruned = retention.pruneCommits(cutoff, BATCH);
        } while (pruned == BATCH);
    }
}
