package dev.sluice.export.symlink;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.sluice.export.ExportHandler;
import dev.sluice.tasks.TaskQueue;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;

/** Wakes the symlink exports whose check is due, so that a lost manifest comes back without any commit. */
@Singleton
public record ManifestChecks(ManifestLedger ledger, TaskQueue queue) {
    /** Exports of new commits share the queue. A check stays due until it is done, so at most this many can delay them. */
    private static final int MAX_QUEUED = 20;

    @Scheduled(identity = "Queuing manifest checks", every = "10s", delayed = "10s", concurrentExecution = SKIP)
    public void run() {
        ledger.dueChecks(MAX_QUEUED).forEach(due -> queue.add(due.tableId(), ExportHandler.wakeUp(due.exportId())));
    }
}
