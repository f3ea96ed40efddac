package dev.sluice.adoption;

import dev.sluice.access.Gate;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.model.CatalogException;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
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

/**
 * Looks at an adoption in an object store by the clock, also past a release. If it was overwritten, the task leaves the log as it
 * is, saves a copy of the write, and goes dead. That is how the owner hears of it, and how a release finds it. It also goes dead for a
 * {@link CleanedVersion}.
 */
@Singleton
record AdoptionWatchTask(Gate gate, ObjectStores stores, CommitSettings settings, Clock clock) implements TaskHandler {
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(10);

    static Task of(AdoptedVersion version) {
        return Task.wakeUp(WatchedVersions.TASK_KIND, Long.toString(version.number()), SHORTEST_PAUSE);
    }

    @Override
    public String kind() {
        return WatchedVersions.TASK_KIND;
    }

    @Override
    public boolean isEnabled() {
        return settings.verify();
    }

    @Override
    public Outcome handle(QueuedTask task) {
        return gate.readAsSystem(task.tableId()).map(table -> look(table, task)).orElse(Outcome.DONE);
    }

    /** The pauses double, since most stalls are short. */
    private Outcome look(TableState table, QueuedTask task) {
        Declined.ifPresent(stores.missingSetting(table.location()));
        AdoptedVersion version = new AdoptedVersion(Long.parseLong(task.subscriber()));
        ObjectStore store = stores.open(table);
        AdoptedVersion.Look look = version.look(table, store, true);
        if (look.isOverwritten()) {
            return new Outcome.Dead(Warnings.overwritten(table)
                    + look.lateWrite().map(AdoptionWatchTask::save).orElse(""));
        }
        Optional<CleanedVersion> cleaned = CleanedVersion.find(store, version.number());
        if (cleaned.isPresent()) {
            return new Outcome.Dead(String.join(" ", cleaned.get().warnings()) + " " + Warnings.ENDS_WATCH);
        }
        // A write can still land where a clean-up has deleted the adoption.
        long since = look.writtenAt().orElse(task.createdAt().toEpochMilli());
        Duration age = Duration.ofMillis(Math.max(0, clock.millis() - since));
        if (age.compareTo(AdoptionWatch.LONGEST_JOB) <= 0) {
            return new Outcome.Again(
                    Collections.min(List.of(age.plus(SHORTEST_PAUSE), AdoptionWatch.LONGEST_PAUSE)), "");
        }
        // Where one job has committed, it may have overwritten another, whose rows are then in these copies alone.
        if (SavedWrite.find(store, version.number()).isEmpty()) {
            SpareCopies.of(store, version.number()).delete();
        }
        return Outcome.DONE;
    }

    /** A vacuum by path may not see the write, and readers that do need its files. Returns a sentence on the copy. */
    private static String save(LateWrite late) {
        SavedWrite saved = late.saved();
        try {
            saved.save();
            if (!late.isStranded()) {
                saved.putBack();
            }
            return " " + Warnings.saved(saved);
        } catch (CatalogException e) {
            if (!e.kind().isRefusal()) {
                throw e;
            }
            return " " + e.getMessage();
        }
    }
}
