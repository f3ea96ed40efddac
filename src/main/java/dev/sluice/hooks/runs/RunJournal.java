package dev.sluice.hooks.runs;

import dev.sluice.model.CatalogException;
import dev.sluice.tasks.PeriodicJobs;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jboss.logging.Logger;

/**
 * Writes runs in batches, off the request's path, so that a pre hook that passes costs a commit no transaction. A crash
 * can therefore lose the newest records of passing pre hooks; any other run is written before it is acted on.
 */
@Singleton
public final class RunJournal {
    private static final Logger LOG = Logger.getLogger(RunJournal.class);
    private static final int MAX_PENDING = 1000;
    private static final long MAX_PENDING_OUTPUT = 4 << 20;

    private final RunStore store;
    /** Held for a whole write, so that an older state of a run never overtakes a newer one. */
    private final Object writing = new Object();

    private final Map<UUID, Run> pending = new LinkedHashMap<>();
    private long pendingOutput;

    RunJournal(RunStore store) {
        this.store = store;
    }

    public void note(Run run) {
        if (isFull()) {
            flush();
        }
        synchronized (pending) {
            pending.put(run.id(), run);
            pendingOutput += run.hooks().stream()
                    .mapToLong(hook -> hook.output().length())
                    .sum();
        }
    }

    /** What could not be written stays pending. */
    public void flush() {
        synchronized (writing) {
            List<Run> batch;
            synchronized (pending) {
                batch = List.copyOf(pending.values());
            }
            if (batch.isEmpty()) {
                return;
            }
            store.save(batch);
            synchronized (pending) {
                batch.forEach(run -> pending.remove(run.id(), run));
                pendingOutput = 0;
            }
        }
    }

    /** For when the outcome of a run matters more than its record. */
    public void tryFlush() {
        try {
            flush();
        } catch (CatalogException e) {
            LOG.warnf("The records of hook runs could not be written yet: %s", e.getMessage());
        }
    }

    void start(@Observes StartupEvent event, PeriodicJobs jobs) {
        jobs.every(Duration.ofMillis(250), "Writing hook runs", this::flush);
    }

    void stop(@Observes ShutdownEvent event) {
        tryFlush();
    }

    private boolean isFull() {
        synchronized (pending) {
            return pending.size() >= MAX_PENDING || pendingOutput >= MAX_PENDING_OUTPUT;
        }
    }
}
