package dev.sluice.tasks;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.model.CatalogException;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Leases due tasks for the handlers that have a free slot, and keeps the leases alive while they run. */
@Singleton
final class TaskWorker {
    private static final Logger LOG = Logger.getLogger(TaskWorker.class);
    private static final Duration GRACE = Duration.ofSeconds(3);

    /** How long this replica leaves a task that it has declined to the others. */
    private static final Duration DECLINED_PAUSE = Duration.ofSeconds(30);

    private final TaskQueue queue;
    private final Map<String, TaskHandler> handlers;
    private final TaskSettings settings;
    private final MeterRegistry meters;

    private final Set<TaskRun> running = ConcurrentHashMap.newKeySet();
    private final Cache<Long, Boolean> declined =
            Caffeine.newBuilder().expireAfterWrite(DECLINED_PAUSE).build();
    private final ExecutorService runners = Executors.newCachedThreadPool(new DaemonThreads("task"));
    private volatile boolean stopping;

    TaskWorker(TaskQueue queue, @All List<TaskHandler> handlers, TaskSettings settings, MeterRegistry meters) {
        this.queue = queue;
        this.handlers = handlers.stream()
                .filter(TaskHandler::isEnabled)
                .collect(Collectors.toUnmodifiableMap(TaskHandler::kind, handler -> handler));
        this.settings = settings;
        this.meters = meters;
    }

    void start(@Observes StartupEvent event, PeriodicJobs jobs) {
        jobs.every(settings.pollInterval(), "Looking for tasks", this::dispatch);
        jobs.every(settings.lease().dividedBy(3), "Renewing task leases", this::renewLeases);
    }

    /** Hands unfinished tasks back, so that another replica need not wait for their leases to end. */
    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        synchronized (this) {
            stopping = true;
        }
        running.forEach(TaskRun::cancel);
        runners.shutdown();
        if (!runners.awaitTermination(GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
            LOG.warnf("%d tasks did not stop in time. They run again when their leases end.", running.size());
        }
    }

    private synchronized void dispatch() {
        Map<String, Integer> free = new HashMap<>();
        handlers.forEach((kind, handler) -> free.put(kind, handler.concurrency()));
        running.forEach(run -> free.merge(run.task().kind(), -1, Integer::sum));
        free.values().removeIf(slots -> slots <= 0);
        if (stopping || free.isEmpty()) {
            return;
        }
        for (QueuedTask task : queue.lease(free, Set.copyOf(declined.asMap().keySet()), settings.lease())) {
            TaskRun run = new TaskRun(task, Objects.requireNonNull(handlers.get(task.kind())), queue, meters);
            running.add(run);
            runners.execute(() -> work(run));
        }
    }

    private void work(TaskRun run) {
        try {
            run.run();
            if (run.wasDeclined()) {
                declined.put(run.task().id(), true);
            }
        } finally {
            running.remove(run);
        }
        try {
            // A task that was waiting for this one should not wait for the next poll.
            dispatch();
        } catch (CatalogException e) {
            LOG.debug("The next poll will look again", e);
        }
    }

    private void renewLeases() {
        for (TaskRun run : running) {
            if (!queue.renew(run.task(), settings.lease())) {
                run.cancel();
            }
        }
    }
}
