package dev.sluice.tasks;

import dev.sluice.access.DeltaAction.WriteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.CommitSettings;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableObserver;
import dev.sluice.log.LogPublisher;
import dev.sluice.model.Task;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Publishes what writers leave unpublished, so that a crashed or non-publishing writer blocks nobody. */
@Singleton
final class Publishing implements TableObserver, TaskHandler {
    /** Every load carries the backlog, so past this size it is not worth waiting for the writer. */
    private static final int SMALL_BACKLOG = 10;

    private static final String KIND = "publish";
    static final Task AT_ONCE = Task.wakeUp(KIND, "", Duration.ZERO);

    private final Gate gate;
    private final DeltaBackend backend;
    private final LogPublisher publisher;
    private final boolean enabled;
    private final Task afterDelay;

    Publishing(Gate gate, DeltaBackend backend, LogPublisher publisher, CommitSettings settings) {
        this.gate = gate;
        this.backend = backend;
        this.publisher = publisher;
        this.enabled = settings.verify();
        this.afterDelay = Task.wakeUp(KIND, "", settings.publishDelay());
    }

    @Override
    public List<Task> beforeStoring(TableEvent event) {
        if (!enabled || event.commit() == null) {
            return List.of();
        }
        return List.of(event.table().log().unpublished().size() > SMALL_BACKLOG ? AT_ONCE : afterDelay);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public int concurrency() {
        return 4;
    }

    @Override
    public Outcome handle(QueuedTask task) {
        if (enabled) {
            gate.admitSystem(new WriteTable(TableId.active(task.tableId()))).ifPresent(this::publish);
        }
        return Outcome.DONE;
    }

    private void publish(Permit<WriteTable> permit) {
        long before = permit.table().log().publishedVersion();
        AtomicLong published = new AtomicLong(before);
        try {
            publisher.publish(permit.table(), published::set);
        } finally {
            if (published.get() > before) {
                backend.markPublished(permit, published.get());
            }
        }
    }
}
