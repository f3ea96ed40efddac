package dev.sluice.tasks;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.sluice.tasks.Backlog.Tasks;
import dev.sluice.tasks.Backlog.Unpublished;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import io.quarkus.runtime.Startup;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Reads the backlog on a timer, so that a scrape never waits for the database. Without a reading, the gauges are NaN. */
@Startup
@Singleton
public final class BacklogMetrics {
    /** Counting a million tasks takes a second, so a slow reading is repeated less often. */
    private static final int REST_FACTOR = 50;

    private static final Duration LONGEST_REST = Duration.ofMinutes(2);

    private record Reading(Map<String, Tasks> tasks, Unpublished unpublished, long storageAhead) {
        Tasks of(String kind) {
            return tasks.getOrDefault(kind, Tasks.NONE);
        }
    }

    private final Backlog backlog;
    private final MeterRegistry meters;
    private volatile @Nullable Reading reading;
    private volatile long restedAtNanos = System.nanoTime();

    BacklogMetrics(Backlog backlog, @All List<TaskHandler> handlers, MeterRegistry meters) {
        this.backlog = backlog;
        this.meters = meters;
        gauge("sluice.unpublished.commits", now -> now.unpublished().commits());
        gauge("sluice.unpublished.commits.worst.table", now -> now.unpublished().mostInOneTable());
        gauge("sluice.tables.storage.ahead", Reading::storageAhead);
        // Tasks that are left over from before a kind was switched off everywhere must raise no alert.
        for (TaskHandler handler :
                handlers.stream().filter(TaskHandler::isEnabled).toList()) {
            String kind = handler.kind();
            gauge("sluice.tasks.pending", now -> now.of(kind).pending(), "kind", kind);
            gauge("sluice.tasks.dead", now -> now.of(kind).dead(), "kind", kind);
            gauge("sluice.tasks.lag.seconds", now -> now.of(kind).lagSeconds(), "kind", kind);
        }
    }

    @Scheduled(identity = "Reading the backlog", every = "10s", delayed = "10s", concurrentExecution = SKIP)
    void runWhenRested() {
        long start = System.nanoTime();
        if (start - restedAtNanos >= 0) {
            run();
            restedAtNanos = start + Math.min(REST_FACTOR * (System.nanoTime() - start), LONGEST_REST.toNanos());
        }
    }

    public void run() {
        try {
            reading = new Reading(backlog.tasksByKind(), backlog.unpublished(), backlog.tablesWithStorageAhead());
        } catch (RuntimeException e) {
            reading = null;
            throw e;
        }
    }

    private void gauge(String name, ToDoubleFunction<Reading> value, String... tags) {
        Gauge.builder(name, () -> {
                    Reading latest = reading;
                    return latest == null ? Double.NaN : value.applyAsDouble(latest);
                })
                .tags(tags)
                .register(meters);
    }
}
