package dev.sluice.catalog.events;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.sluice.access.Permit;
import dev.sluice.model.CatalogException;
import dev.sluice.model.StorageOperation;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Writes the events that can come with every request: refusals, denials, vended credentials, and changes of a JWT's groups. They
 * are written in batches, off the request's path, so a crash can lose the last second of them. Repeats are counted, and what
 * anyone can cause is rationed.
 */
@Singleton
public final class EventJournal {
    /** How many different events of one principal and outcome are stored in an hour. Any more are only counted. */
    static final int HOURLY_PER_PRINCIPAL = 100;

    static final int HOURLY_IN_ALL = 1000;

    private static final Logger LOG = Logger.getLogger(EventJournal.class);
    private static final int MAX_PENDING = 2000;
    private static final int MAX_REMEMBERED = 5000;
    private static final String OVERFLOW = "There were too many in this hour to store each. These are only counted.";

    private record Source(@Nullable String principal, EventOutcome outcome) {}

    private final EventStore store;
    private final Clock clock;
    private final Object writing = new Object();

    private final Map<Event, Tally> recent = new HashMap<>();
    private final Map<UUID, Tally> pending = new LinkedHashMap<>();
    private final Map<Source, Integer> stored = new HashMap<>();
    /** By whether they succeeded, so that what succeeds leaves room for denials. */
    private final Map<Boolean, Integer> storedInAll = new HashMap<>();

    private long hour;

    EventJournal(EventStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    /** Never blocks. */
    public synchronized void note(Event event) {
        long now = clock.millis();
        Event kept = open(event, now).isPresent() || isWithinRation(event, now) ? event : overflowOf(event);
        Tally tally = open(kept, now).map(earlier -> earlier.again(now)).orElseGet(() -> Tally.first(kept, now));
        if (recent.size() >= MAX_REMEMBERED) {
            recent.clear();
        }
        recent.put(kept, tally);
        pending.put(tally.id(), tally);
    }

    /** Fails if too many events are still unwritten, so that no credential goes out without its record. */
    public void vended(Permit<?> permit, EventObject object, StorageOperation operation) {
        if (isFull()) {
            flush();
        }
        note(Event.of(EventType.VEND_CREDENTIAL, permit, object).with("operation", operation.name()));
    }

    /** What could not be written stays pending. */
    @Scheduled(identity = "Writing events", every = "1s", concurrentExecution = SKIP)
    void flush() {
        synchronized (writing) {
            List<Tally> batch = unwritten();
            if (!batch.isEmpty()) {
                store.save(batch);
                written(batch);
            }
        }
    }

    void stop(@Observes ShutdownEvent event) {
        try {
            flush();
        } catch (CatalogException e) {
            LOG.warnf("%d events could not be written: %s", unwritten().size(), e.getMessage());
        }
    }

    private Optional<Tally> open(Event event, long now) {
        return Optional.ofNullable(recent.get(event))
                .filter(tally -> now >= tally.lastAt() && now - tally.firstAt() < Tally.SPAN.toMillis());
    }

    /** Credentials for tables and external locations are not rationed: there are only so many of those. */
    private boolean isWithinRation(Event event, long now) {
        if (event.outcome() == EventOutcome.SUCCEEDED && event.object().id() != null) {
            return true;
        }
        if (TimeUnit.MILLISECONDS.toHours(now) != hour) {
            hour = TimeUnit.MILLISECONDS.toHours(now);
            stored.clear();
            storedInAll.clear();
        }
        Source source = new Source(event.principal(), event.outcome());
        boolean succeeded = event.outcome() == EventOutcome.SUCCEEDED;
        if (storedInAll.getOrDefault(succeeded, 0) >= HOURLY_IN_ALL
                || stored.getOrDefault(source, 0) >= HOURLY_PER_PRINCIPAL) {
            return false;
        }
        stored.merge(source, 1, Integer::sum);
        storedInAll.merge(succeeded, 1, Integer::sum);
        return true;
    }

    private static Event overflowOf(Event event) {
        return Event.of(EventType.REQUEST, event.principal(), EventObject.METASTORE)
                .ended(event.outcome(), OVERFLOW);
    }

    private synchronized boolean isFull() {
        return pending.size() >= MAX_PENDING;
    }

    private synchronized List<Tally> unwritten() {
        return List.copyOf(pending.values());
    }

    private synchronized void written(List<Tally> batch) {
        batch.forEach(tally -> pending.remove(tally.id(), tally));
    }
}
