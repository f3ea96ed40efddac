package dev.sluice.retention;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.table.ManagedFolders;
import dev.sluice.log.publish.RevisionMark;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Task;
import dev.sluice.storage.ManagedArea;
import dev.sluice.storage.ObjectStores;
import dev.sluice.tasks.Declined;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskHandler;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.jboss.logging.Logger;

/**
 * Writes each table's {@link RevisionMark}. The mark is written after the change is stored, so a refused create or restore
 * leaves none. If the request cannot write it, a task does.
 */
@Singleton
final class Marking implements ManagedFolders, TaskHandler {
    private static final Logger LOG = Logger.getLogger(Marking.class);
    private static final Task MARK = Task.wakeUp("mark", "", Duration.ZERO);
    private static final int BATCH = 1000;

    /** How long the request has to write the mark itself. */
    private static final Duration REQUEST_GRACE = Duration.ofSeconds(2);

    private final Gate gate;
    private final Retention retention;
    private final ObjectStores stores;
    private final boolean enabled;

    Marking(Gate gate, Retention retention, ObjectStores stores, CommitSettings settings) {
        this.gate = gate;
        this.retention = retention;
        this.stores = stores;
        this.enabled = settings.verify();
    }

    @Override
    public void prepare(Location table) {
        if (!enabled || !table.isLocal()) {
            return;
        }
        ManagedArea area = ManagedArea.around(table).orElseThrow();
        if (retention.hasCreatedTablesIn(area.location())) {
            // The writer would otherwise put its table under the bare mount point.
            area.requirePresent(stores, table);
        } else {
            area.keepPresent(stores);
        }
    }

    @Override
    public void markInUse(TableState table) {
        try {
            if (enabled) {
                mark(table);
            }
        } catch (CatalogException e) {
            // The change is already stored, so the request must still succeed.
            LOG.warnf("A task will mark table %s as in use: %s", table.id(), e.getMessage());
        }
    }

    @Scheduled(identity = "Queuing revision marks", every = "2s", concurrentExecution = SKIP)
    void queuePendingMarks() {
        if (enabled) {
            retention.queuePendingMarks(REQUEST_GRACE, MARK, BATCH);
        }
    }

    @Override
    public String kind() {
        return MARK.kind();
    }

    @Override
    public boolean isEnabled() {
        return enabled;
    }

    @Override
    public int mostAttempts() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Outcome handle(QueuedTask task) {
        // A table that has been dropped again still needs the mark, which tells this drop from the earlier one.
        gate.admitSystem(new DeleteTable(TableId.active(task.tableId())))
                .or(() -> gate.admitSystem(new DeleteTable(new TableId(task.tableId(), TableStatus.DROPPED))))
                .ifPresent(permit -> {
                    Declined.ifPresent(stores.missingSetting(permit.table().location()));
                    mark(permit.table());
                });
        return Outcome.DONE;
    }

    private void mark(TableState table) {
        if (table.isManaged()) {
            RevisionMark mark = RevisionMark.of(stores, table);
            // An adopted table's folder that has lost its mark may hold another table by now.
            if (!table.isAdopted() || mark.exists()) {
                mark.write();
            }
        }
        retention.marked(table.id(), table.revision());
    }
}
