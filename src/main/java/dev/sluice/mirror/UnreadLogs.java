package dev.sluice.mirror;

import dev.sluice.tasks.Chore;
import dev.sluice.tasks.TaskQueue;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Queues a first reading for the external tables that were registered through a replica that reads no logs. */
@Singleton
final class UnreadLogs implements Chore {
    private static final int BATCH = 100;

    private final LogReadings readings;
    private final TaskQueue queue;
    private final MirrorSettings settings;

    UnreadLogs(LogReadings readings, TaskQueue queue, MirrorSettings settings) {
        this.readings = readings;
        this.queue = queue;
        this.settings = settings;
    }

    @Override
    public Duration period() {
        return Duration.ofSeconds(30);
    }

    @Override
    public void run() {
        if (settings.enabled()) {
            readings.neverRead(BATCH).forEach(tableId -> queue.add(tableId, BackgroundRefresh.REFRESH));
        }
    }
}
