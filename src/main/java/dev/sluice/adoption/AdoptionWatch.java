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
import dev.sluice.log.read.Actions;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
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
import java.util.stream.Stream;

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

    /** It names its version, because it goes on after a release. */
    static Task taskFor(AdoptedVersion version) {
        return Task.wakeUp(TASK_KIND, Long.toString(version.number()), SHORTEST_PAUSE);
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
        TableState table = Stream.of(TableStatus.ACTIVE, TableStatus.DROPPED)
                .flatMap(status -> gate.admitSystem(new ReadTable(new TableId(task.tableId(), status))).stream())
                .map(Permit::table)
                .findFirst()
                .orElse(null);
        if (table == null) {
            return Outcome.DONE;
        }
        Declined.ifPresent(stores.missingSetting(table.location()));
        AdoptedVersion version = new AdoptedVersion(Long.parseLong(task.subscriber()));
        ObjectStore store = stores.open(table);
        Optional<Duration> age = exposedAge(version, store);
        if (age.isPresent()) {
            return new Outcome.Again(Collections.min(List.of(age.get().plus(SHORTEST_PAUSE), LONGEST_PAUSE)), "");
        }
        if (AdoptedVersion.of(table).equals(Optional.of(version))) {
            return version.isOverwritten(store) ? new Outcome.Dead(overwritten(table)) : Outcome.DONE;
        }
        return version.lateWrite(store)
                .filter(LateWrite::isFollowedByRelease)
                .map(AdoptionWatch::uncoverAfterRelease)
                .orElse(Outcome.DONE);
    }

    /** The release has restated the protocol, so only the checkpoints are wrong. The dead task is how its owner hears of it. */
    private static Outcome uncoverAfterRelease(LateWrite late) {
        ObjectStore store = late.store();
        List<String> warnings = late.warnings(
                version -> new Actions(store, TableLayout.publishedCommit(store.root(), version)),
                late.replay().version());
        late.uncover(warnings);
        return new Outcome.Dead(String.join(" ", warnings) + " Restart the Spark sessions that have used the table."
                + " If it has been adopted again, call release and adopt, so that its exports get that write too.");
    }

    private Optional<AdoptedVersion> unsettled(TableState table) {
        return AdoptedVersion.of(table)
                .filter(version -> reachesStorage && !version.equals(settled.getIfPresent(table.id())));
    }

    /** Fails if the adoption was overwritten. Returns its age while it still could be. */
    private Optional<Duration> look(TableState table, AdoptedVersion version) {
        ObjectStore store = stores.open(table);
        Optional<Duration> age = exposedAge(version, store);
        if (age.isEmpty()) {
            if (version.isOverwritten(store)) {
                settled.invalidate(table.id());
                throw CatalogException.invalid(overwritten(table));
            }
            settled.put(table.id(), version);
        }
        return age;
    }

    private Optional<Duration> exposedAge(AdoptedVersion version, ObjectStore store) {
        return version.commit(store)
                .map(file -> Duration.ofMillis(Math.max(0, clock.millis() - file.modifiedAt())))
                .filter(age -> age.compareTo(LONGEST_STALL) <= 0);
    }

    private static String overwritten(TableState table) {
        return "A writer by path has overwritten the commit that adopted table " + Text.quote(table.name())
                + ". Stop such writers, and then call release and adopt, which keeps that write. Until then the table"
                + " takes no commits, and readers may not see the write.";
    }
}
