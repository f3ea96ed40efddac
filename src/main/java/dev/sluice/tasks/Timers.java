package dev.sluice.tasks;

import dev.sluice.model.CatalogException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.logging.Logger;

/** Repeats jobs on background threads. A job that fails is logged once, and goes on being tried. */
final class Timers {
    private static final Logger LOG = Logger.getLogger(Timers.class);

    private final ScheduledExecutorService executor;

    Timers(String name, int threads) {
        executor = Executors.newScheduledThreadPool(threads, threads(name));
    }

    static ThreadFactory threads(String name) {
        AtomicInteger count = new AtomicInteger();
        ClassLoader application = Thread.currentThread().getContextClassLoader();
        return job -> {
            Thread thread = new Thread(job, "sluice-" + name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            thread.setContextClassLoader(application);
            return thread;
        };
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The job reports its own failures.
    void every(Duration period, String what, Runnable job) {
        AtomicBoolean failing = new AtomicBoolean();
        Runnable guarded = () -> {
            try {
                job.run();
                failing.set(false);
            } catch (RuntimeException | Error e) {
                if (!failing.getAndSet(true) && !executor.isShutdown()) {
                    LOG.warnf(
                            CatalogException.isExpected(e) ? null : e,
                            "%s failed, and will be tried again: %s",
                            what,
                            e.getMessage());
                }
            }
        };
        // A replica that never lives a whole period must still take its turn.
        executor.scheduleWithFixedDelay(
                guarded, Math.min(period.toMillis(), 30_000), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    void stop() {
        executor.shutdownNow();
    }
}
