package dev.sluice.mirror;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.sluice.tasks.TaskQueue;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;

/** Queues a first reading for the external tables that were registered through a replica that reads no logs. */
@Singleton
final class UnreadLogs {
    private static final int BATCH = 100;

    private final LogReadings readings;
    private final TaskQueue queue;
    private final MirrorSettings settings;

    UnreadLogs(LogReadings readings, TaskQueue queue, MirrorSettings settings) {
        this.readings = readings;
        this.queue = queue;
        this.settings = settings;
    }

    @Scheduled(identity = "Queuing first log readings", every = "30s", delayed = "30s", concurrentExecution = SKIP)
    void run() {
        if (settings.enabled()) {
            readings.neverRead(BATCH).forEach(tableId -> queue.add(tableId, BackgroundRefresh.REFRESH));
        }
    }
}
