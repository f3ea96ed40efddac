package dev.sluice.tasks;

import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.RetentionSettings;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;

/** Deletes the files of dropped and abandoned managed tables once their time is up, and then their records. */
@Singleton
final class Purging implements Chore, TaskHandler {
    static final Task PURGE = Task.message("purge", "", "");
    private static final int BATCH = 1000;

    /** A second pass takes what a write that was in flight at the drop has left behind. */
    private static final Outcome.Again SECOND_PASS = new Outcome.Again(Duration.ofSeconds(1), "second pass");

    private final Gate gate;
    private final Retention retention;
    private final ObjectStores stores;
    private final RetentionSettings settings;
    private final Clock clock;

    Purging(Gate gate, Retention retention, ObjectStores stores, RetentionSettings settings, Clock clock) {
        if (settings.dropRetention().isNegative() || settings.stagingRetention().isNegative()) {
            throw CatalogException.invalid("SLUICE_DROP_RETENTION and SLUICE_STAGING_RETENTION must not be negative.");
        }
        this.gate = gate;
        this.retention = retention;
        this.stores = stores;
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public Duration period() {
        return Duration.ofSeconds(2);
    }

    @Override
    public void run() {
        long now = clock.millis();
        retention.beginPurges(
                now - settings.dropRetention().toMillis(),
                now - settings.stagingRetention().toMillis(),
                PURGE,
                BATCH);
    }

    @Override
    public String kind() {
        return PURGE.kind();
    }

    @Override
    public int concurrency() {
        return 4;
    }

    /** Nothing else would ever delete these files. */
    @Override
    public int mostAttempts() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Outcome handle(QueuedTask task) {
        Optional<Permit<DeleteTable>> permit =
                gate.admitSystem(new DeleteTable(new TableId(task.tableId(), TableStatus.PURGING)));
        if (permit.isEmpty()) {
            return Outcome.DONE;
        }
        TableState table = permit.get().table();
        Location folder = table.location().parent();
        if (!table.isManaged() || !folder.fileName().equals(table.id().toString())) {
            return new Outcome.Dead("The location " + Text.quote(table.location())
                    + " is not one that the server chose, so nothing was deleted.");
        }
        stores.open(folder).deleteFolder(folder);
        if (!task.payload().equals(SECOND_PASS.payload())) {
            return SECOND_PASS;
        }
        retention.forget(permit.get());
        return Outcome.DONE;
    }
}
