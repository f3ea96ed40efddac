package dev.sluice.tasks;

import dev.sluice.model.CatalogException;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.FailedExecution;
import io.quarkus.scheduler.Scheduler;
import io.quarkus.scheduler.SuccessfulExecution;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Starts and stops the {@code @Scheduled} jobs, and logs a job's failure once, however many of its runs fail in a row. */
@Singleton
public final class PeriodicJobs {
    private static final Logger LOG = Logger.getLogger(PeriodicJobs.class);

    private final ScheduledExecutorService timers = Executors.newScheduledThreadPool(3, new DaemonThreads("timer"));
    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    /** For a period that can be under a second, which is the shortest that Quarkus's scheduler keeps to. */
    @SuppressWarnings("FutureReturnValueIgnored") // Each run reports its own failure.
    public void every(Duration period, String name, Runnable job) {
        long millis = period.toMillis();
        timers.scheduleWithFixedDelay(() -> run(name, job), Math.min(millis, 30_000), millis, TimeUnit.MILLISECONDS);
    }

    /** Runs last, so that a server that refuses to start runs no scheduled job. */
    void start(@Observes @Priority(Interceptor.Priority.PLATFORM_AFTER) StartupEvent event, Scheduler scheduler) {
        scheduler.resume();
    }

    void stop(@Observes ShutdownEvent event, Scheduler scheduler) {
        scheduler.pause();
        timers.shutdownNow();
    }

    void succeeded(@Observes SuccessfulExecution event) {
        failing.remove(event.getExecution().getTrigger().getId());
    }

    void failed(@Observes FailedExecution event) {
        Throwable failure = event.getException();
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
        report(event.getExecution().getTrigger().getId(), cause == null ? failure : cause);
    }

    private void run(String name, Runnable job) {
        try {
            job.run();
            failing.remove(name);
        } catch (RuntimeException | Error e) {
            report(name, e);
        }
    }

    private void report(String name, Throwable failure) {
        if (failing.add(name) && !timers.isShutdown()) {
            LOG.warnf(
                    CatalogException.isExpected(failure) ? null : failure,
                    "%s failed, and will be tried again: %s",
                    name,
                    failure.getMessage());
        }
    }
}
