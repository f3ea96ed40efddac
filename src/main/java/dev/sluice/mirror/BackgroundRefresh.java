package dev.sluice.mirror;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.sluice.catalog.ObserverOrder;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableObserver;
import dev.sluice.model.Task;
import dev.sluice.tasks.Declined;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskHandler;
import dev.sluice.tasks.TaskQueue;
import io.quarkus.scheduler.Scheduled;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;

/** Queues a reading of an external table's log when the table is created, and again whenever one falls due. */
@Singleton
@Priority(ObserverOrder.REFRESH)
final class BackgroundRefresh implements TableObserver, TaskHandler {
    private static final Task REFRESH = Task.wakeUp("refresh", "", Duration.ZERO);

    /** Bounds the load that a catalog of many external tables puts on its storage. */
    private static final int MAX_PER_SECOND = 50;

    private static final int MAX_FIRST_READINGS = 100;

    /** A table may well lie in a store that no replica has. After this long, its reading says so. */
    private static final Duration STORE_WAIT = Duration.ofSeconds(30);

    private final ExternalLogs logs;
    private final LogReadings readings;
    private final TaskQueue queue;
    private final MirrorSettings settings;

    BackgroundRefresh(ExternalLogs logs, LogReadings readings, TaskQueue queue, MirrorSettings settings) {
        this.logs = logs;
        this.readings = readings;
        this.queue = queue;
        this.settings = settings;
    }

    @Override
    public List<Task> beforeStoring(TableEvent event) {
        return settings.enabled()
                        && event.kind() == TableEvent.Kind.CREATE
                        && ExternalLogs.hasExternalLog(event.table())
                ? List.of(REFRESH)
                : List.of();
    }

    @Scheduled(identity = "Queuing due log readings", every = "1s", concurrentExecution = SKIP)
    void queueDueReadings() {
        if (settings.enabled()) {
            readings.takeDue(MAX_PER_SECOND, settings.interval()).forEach(tableId -> queue.add(tableId, REFRESH));
        }
    }

    /** For the tables that were registered through a replica that reads no logs. */
    @Scheduled(identity = "Queuing first log readings", every = "30s", delayed = "30s", concurrentExecution = SKIP)
    void queueFirstReadings() {
        if (settings.enabled()) {
            readings.neverRead(MAX_FIRST_READINGS).forEach(tableId -> queue.add(tableId, REFRESH));
        }
    }

    @Override
    public String kind() {
        return REFRESH.kind();
    }

    @Override
    public boolean isEnabled() {
        return settings.enabled();
    }

    @Override
    public Outcome handle(QueuedTask task) {
        Declined.ifPresent(logs.missingSetting(task.tableId()), task, STORE_WAIT);
        logs.catchUp(task.tableId());
        return Outcome.DONE;
    }
}
