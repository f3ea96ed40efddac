package dev.sluice.adoption;

import dev.sluice.access.Gate;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.storage.ObjectStores;
import dev.sluice.tasks.Declined;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskHandler;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Looks at an adoption in an object store by the clock, also past a release. It changes nothing: it goes dead, which is how the
 * owner hears of an overwrite and how a release finds it.
 */
@Singleton
record AdoptionWatchTask(Gate gate, AdoptionWatch watch, ObjectStores stores, CommitSettings settings)
        implements TaskHandler {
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
        return gate.readAsSystem(task.tableId())
                .map(table -> look(table, new AdoptedVersion(Long.parseLong(task.subscriber()))))
                .orElse(Outcome.DONE);
    }

    /** The pauses double, since most stalls are short. */
    private Outcome look(TableState table, AdoptedVersion version) {
        Declined.ifPresent(stores.missingSetting(table.location()));
        AdoptedVersion.Look look = version.look(table, stores.open(table));
        if (look.isOverwritten()) {
            return new Outcome.Dead(Warnings.overwritten(table));
        }
        return watch.exposedAge(look)
                .<Outcome>map(age -> new Outcome.Again(
                        Collections.min(List.of(age.plus(SHORTEST_PAUSE), AdoptionWatch.LONGEST_PAUSE)), ""))
                .orElse(Outcome.DONE);
    }
}
