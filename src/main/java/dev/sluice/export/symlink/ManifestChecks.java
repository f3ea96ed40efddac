package dev.sluice.export.symlink;

import dev.sluice.export.ExportHandler;
import dev.sluice.tasks.Chore;
import dev.sluice.tasks.TaskQueue;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Wakes the symlink exports whose check is due, so that a lost manifest comes back without any commit. */
@Singleton
public final class ManifestChecks implements Chore {
    /** Commits' exports wait in the same queue. A check stays due until it is done, so no more than these are ever ahead of them. */
    private static final int MAX_QUEUED = 20;

    private final ManifestLedger ledger;
    private final TaskQueue queue;

    ManifestChecks(ManifestLedger ledger, TaskQueue queue) {
        this.ledger = ledger;
        this.queue = queue;
    }

    @Override
    public Duration period() {
        return Duration.ofSeconds(10);
    }

    @Override
    public void run() {
        ledger.dueChecks(MAX_QUEUED).forEach(due -> queue.add(due.tableId(), ExportHandler.wakeUp(due.exportId())));
    }
}
