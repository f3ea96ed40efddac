package dev.sluice.adoption;

import dev.sluice.access.DeltaAction.WriteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.log.publish.LogPublisher;
import dev.sluice.log.publish.RevisionMark;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.tasks.Declined;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskHandler;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Ends a {@link Handover}. The log decides: it completes if its last commit gets the version, and is abandoned if another file does.
 * Every step can be repeated, and by several servers at once, so a task ends the handover of a server that has died.
 */
@Singleton
final class HandoverCompletion implements TaskHandler {
    /**
     * Spark checks that a version is free and then writes it, in two steps, so it can replace a file that arrives between them.
     * These pauses are far longer than that gap, on disk and in an object store.
     */
    private static final Duration LOCAL_OVERWRITE_WINDOW = Duration.ofMillis(250);

    private static final Duration REMOTE_OVERWRITE_WINDOW = Duration.ofSeconds(2);

    private final Gate gate;
    private final HandoverStore handovers;
    private final WatchedVersions watched;
    private final ObjectStores stores;
    private final LogPublisher publisher;
    private final boolean reachesStorage;

    HandoverCompletion(
            Gate gate,
            HandoverStore handovers,
            WatchedVersions watched,
            ObjectStores stores,
            LogPublisher publisher,
            CommitSettings settings) {
        this.gate = gate;
        this.handovers = handovers;
        this.watched = watched;
        this.stores = stores;
        this.publisher = publisher;
        this.reachesStorage = settings.verify();
    }

    @Override
    public String kind() {
        return HandoverStore.TASK_KIND;
    }

    @Override
    public boolean isEnabled() {
        return reachesStorage;
    }

    @Override
    public Outcome handle(QueuedTask task) {
        Handover handover = Handover.parse(task.payload());
        waitingTable(task.tableId(), handover).ifPresent(permit -> {
            Declined.ifPresent(stores.missingSetting(permit.table().location()));
            end(permit, handover);
        });
        return Outcome.DONE;
    }

    /** Returns whether the log has all of the handover's commits, whichever server ended it. */
    boolean end(TableState table, Handover handover) {
        waitingTable(table.id(), handover).ifPresent(permit -> end(permit, handover));
        ObjectStore store = stores.open(table);
        return handover.commits().stream().allMatch(commit -> isPublished(store, commit));
    }

    /** Deletes staged files that will never be published. */
    void discard(TableState table, List<StagedCommit> commits) {
        ObjectStore store = stores.open(table);
        commits.forEach(commit -> store.delete(TableLayout.stagedCommit(store.root(), commit)));
    }

    /** Brings the record level with a log that has changed hands. False if the table has moved on. */
    boolean complete(Permit<?> permit, TableState after, List<Task> tasks) {
        // The mark lets a purge delete the folder, so it must be right before the table can be dropped.
        if (after.isAdopted()) {
            RevisionMark.of(stores, after).write();
        } else if (permit.table().isAdopted()) {
            RevisionMark.of(stores, permit.table()).delete();
        }
        Stream<Task> watch = AdoptedVersion.of(after).stream().flatMap(version -> watchOf(after, version));
        return handovers.complete(
                permit, after, Stream.concat(tasks.stream(), watch).toList());
    }

    private Optional<Permit<WriteTable>> waitingTable(UUID tableId, Handover handover) {
        return gate.admitSystem(new WriteTable(TableId.active(tableId)))
                .filter(permit -> permit.table().revision() == handover.revision());
    }

    private void end(Permit<WriteTable> permit, Handover handover) {
        TableState table = permit.table();
        ObjectStore store = stores.open(table);
        boolean won;
        try {
            won = publish(store, table, handover);
        } catch (CatalogException e) {
            // No further attempt could succeed, and the table must not stay closed to its writers.
            if (e.kind().isRefusal()) {
                abandon(permit, handover);
            }
            throw e;
        }
        if (won) {
            List<Task> tasks = new ArrayList<>();
            handover.followUps().forEach(followUp -> tasks.add(followUp.task()));
            if (handover.repair() != null) {
                tasks.addAll(repair(permit, handover.repair(), store));
            }
            complete(permit, handover.target().applyTo(table), tasks);
        } else {
            abandon(permit, handover);
        }
    }

    /** Another job can overwrite the version again, so it gets a new watch while the log has it. */
    private List<Task> repair(Permit<WriteTable> permit, LogRepair repair, ObjectStore store) {
        repair.applyTo(store);
        watched.stopWatching(permit, repair.version());
        return new PublishedFiles(store).has(repair.version())
                ? watchOf(permit.table(), new AdoptedVersion(repair.version())).toList()
                : List.of();
    }

    private static Stream<Task> watchOf(TableState table, AdoptedVersion version) {
        return AdoptedVersion.canBeOverwritten(table.location())
                ? Stream.of(AdoptionWatchTask.of(version))
                : Stream.empty();
    }

    private boolean publish(ObjectStore store, TableState table, Handover handover) {
        StagedCommit commit = handover.commit();
        PublishedFiles files = new PublishedFiles(store);
        if (!files.has(commit.version())) {
            // In a log that was open, a ratified commit may have lost its place. The request has published the others.
            if (!handover.hasPathWriters()) {
                publisher.publish(table, version -> {});
            }
            // Without the version before it, this one is free only because a clean-up has deleted it.
            if (files.has(commit.version() - 1)) {
                files.publish(commit);
            }
        }
        if (handover.hasPathWriters() && isPublished(store, commit)) {
            new AdoptedVersion(commit.version()).deleteSparkDrafts(store);
            pause(table.location().isLocal() ? LOCAL_OVERWRITE_WINDOW : REMOTE_OVERWRITE_WINDOW);
        }
        StagedCommit last = handover.lastCommit();
        if (!last.equals(commit) && isPublished(store, commit)) {
            files.publish(last);
        }
        return isPublished(store, last);
    }

    private void abandon(Permit<WriteTable> permit, Handover handover) {
        if (handover.kind() == Handover.Kind.TAKE_OVER) {
            handovers.abandonAndForget(permit);
        } else {
            handovers.abandon(permit);
        }
        discard(permit.table(), handover.commits());
    }

    private static boolean isPublished(ObjectStore store, StagedCommit commit) {
        return HandoverCommit.describes(new PublishedFiles(store).commitInfo(commit.version()), commit);
    }

    private static void pause(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorKind.UNAVAILABLE.error("The server is stopping.", e);
        }
    }
}
