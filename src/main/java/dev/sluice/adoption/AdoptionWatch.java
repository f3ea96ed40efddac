package dev.sluice.adoption;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.commit.RecentAdoptions;
import dev.sluice.log.publish.LogPublisher;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.tasks.Declined;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskHandler;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Looks at an adoption's commit whenever the table takes another, and in an object store also by the clock. If it is still there
 * once that other one is published, every writer by path finds the newer version taken, whatever happens to the adoption later.
 */
@Singleton
final class AdoptionWatch implements RecentAdoptions, TaskHandler {
    private static final String TASK_KIND = "adoption-watch";

    /** No write of one file lasts this long. */
    private static final Duration LONGEST_STALL = Duration.ofDays(1);

    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(10);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    static final Task TASK = Task.wakeUp(TASK_KIND, "", SHORTEST_PAUSE);

    private final Gate gate;
    private final ObjectStores stores;
    private final LogPublisher publisher;
    private final Clock clock;
    private final boolean reachesStorage;

    /** Each table's adoption, once its commits need no more looks. */
    private final Cache<UUID, AdoptedVersion> settled =
            Caffeine.newBuilder().maximumSize(20_000).build();

    AdoptionWatch(Gate gate, ObjectStores stores, LogPublisher publisher, Clock clock, CommitSettings settings) {
        this.gate = gate;
        this.stores = stores;
        this.publisher = publisher;
        this.clock = clock;
        this.reachesStorage = settings.verify();
    }

    @Override
    public void requireIntact(TableState table) {
        unsettled(table).ifPresent(version -> look(table, version));
    }

    @Override
    public void requireSafeToDelete(TableState table) {
        boolean isRecent = AdoptedVersion.of(table)
                .flatMap(version -> look(table, version))
                .isPresent();
        if (isRecent && !table.location().isLocal()) {
            throw CatalogException.invalid(
                    "The table " + Text.quote(table.name()) + " was adopted less than a day ago."
                            + " Until then the server deletes none of its files, which a stalled writer by path may still need.");
        }
    }

    @Override
    public boolean publishIfExposed(TableState table) {
        try {
            if (unsettled(table).isEmpty()) {
                return false;
            }
            publisher.publish(table, version -> {});
            requireIntact(table);
            return true;
        } catch (CatalogException e) {
            throw ErrorKind.COMMIT_STATE_UNKNOWN.error("The commit is ratified, but not safe. " + e.getMessage(), e);
        }
    }

    @Override
    public String kind() {
        return TASK_KIND;
    }

    @Override
    public boolean isEnabled() {
        return reachesStorage;
    }

    /** The pauses double, since most stalls are short. */
    @Override
    public Outcome handle(QueuedTask task) {
        try {
            return gate.admitSystem(new ReadTable(TableId.active(task.tableId())))
                    .map(Permit::table)
                    .flatMap(table -> {
                        Declined.ifPresent(stores.missingSetting(table.location()));
                        return AdoptedVersion.of(table).flatMap(version -> look(table, version));
                    })
                    .map(age -> Collections.min(List.of(age.plus(SHORTEST_PAUSE), LONGEST_PAUSE)))
                    .<Outcome>map(pause -> new Outcome.Again(pause, ""))
                    .orElse(Outcome.DONE);
        } catch (CatalogException e) {
            if (!e.kind().isRefusal()) {
                throw e;
            }
            return new Outcome.Dead(e.getMessage());
        }
    }

    private Optional<AdoptedVersion> unsettled(TableState table) {
        return AdoptedVersion.of(table)
                .filter(version -> reachesStorage && !version.equals(settled.getIfPresent(table.id())));
    }

    /** Fails if the adoption was overwritten. Returns its age while it still could be. */
    private Optional<Duration> look(TableState table, AdoptedVersion version) {
        ObjectStore store = stores.open(table);
        Optional<ObjectStore.Entry> commit = version.commit(store);
        if (commit.isEmpty() && version.logBeforeLateWrite(store).isPresent()) {
            settled.invalidate(table.id());
            throw CatalogException.invalid("A writer by path has overwritten the commit that adopted table "
                    + Text.quote(table.name()) + ". Stop such writers, and then call release and adopt, which keeps"
                    + " that write. Until then the table takes no commits, and readers may not see the write.");
        }
        Optional<Duration> age = commit.map(file -> Duration.ofMillis(Math.max(0, clock.millis() - file.modifiedAt())))
                .filter(elapsed -> elapsed.compareTo(LONGEST_STALL) <= 0);
        if (age.isEmpty()) {
            settled.put(table.id(), version);
        }
        return age;
    }
}
