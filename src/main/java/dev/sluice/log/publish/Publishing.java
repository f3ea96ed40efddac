package dev.sluice.log.publish;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.sluice.access.DeltaAction.WriteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.ObserverOrder;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableObserver;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.model.Limits;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.storage.ObjectStores;
import dev.sluice.tasks.Declined;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskHandler;
import dev.sluice.tasks.TaskQueue;
import io.quarkus.scheduler.Scheduled;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Publishes what writers leave unpublished, so that a crashed or non-publishing writer blocks nobody. */
@Singleton
@Priority(ObserverOrder.PUBLISHING)
public final class Publishing implements TableObserver, TaskHandler {
    /** Every load lists the unpublished commits, so above this number they are published without waiting for the writer. */
    private static final int SMALL_BACKLOG = 10;

    private static final String KIND = "publish";
    static final Task AT_ONCE = Task.wakeUp(KIND, "", Duration.ZERO);

    private final Gate gate;
    private final DeltaBackend backend;
    private final LogPublisher publisher;
    private final ObjectStores stores;
    private final TaskQueue queue;
    private final Limits limits;
    private final boolean enabled;
    private final Task afterDelay;

    Publishing(
            Gate gate,
            DeltaBackend backend,
            LogPublisher publisher,
            ObjectStores stores,
            TaskQueue queue,
            Limits limits,
            CommitSettings settings) {
        this.gate = gate;
        this.backend = backend;
        this.publisher = publisher;
        this.stores = stores;
        this.queue = queue;
        this.limits = limits;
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

    /** Nothing is published while a table is dropped, so a restored one may have commits to publish. */
    public List<Task> afterRestoring(TableState table) {
        return enabled && !table.log().unpublished().isEmpty() ? List.of(AT_ONCE) : List.of();
    }

    /** Picks up commits made through a replica that does not verify. It queues no task, since no replica might run one. */
    @Scheduled(identity = "Queuing unpublished commits", every = "30s", delayed = "30s", concurrentExecution = SKIP)
    void queueUnpublished() {
        if (enabled) {
            queue.addWhereUnpublished(afterDelay);
        }
    }

    @Override
    public boolean isEnabled() {
        return enabled;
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
        gate.admitSystem(new WriteTable(TableId.active(task.tableId()))).ifPresent(permit -> {
            TableState table = permit.table();
            Declined.ifPresent(stores.missingSetting(table.location()));
            publish(permit);
            if (mayHaveDrafts(task, table)) {
                stores.open(table).deleteDrafts(TableLayout.logFolder(table.location()));
            }
        });
        return Outcome.DONE;
    }

    /** A server may have died in an earlier attempt, or in a commit that published a long backlog itself. */
    private boolean mayHaveDrafts(QueuedTask task, TableState table) {
        return task.attempts() > 1 || table.log().unpublished().size() >= limits.unpublishedCommits() / 2;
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
