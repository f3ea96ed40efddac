package dev.sluice.adoption;

import dev.sluice.model.Json;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.Task;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An adoption, take-over or release that has begun, with all that any server needs to end it. It is stored as the payload of a
 * task, so the names of its components must not change.
 *
 * @param revision the table's, which cannot move until the handover ends
 * @param commits the commit, and its seal if it has one
 * @param hasPathWriters whether engines could write to the log directly until this commit
 * @param followUps what the observers want stored with the change
 */
record Handover(
        Kind kind,
        long revision,
        List<StagedCommit> commits,
        boolean hasPathWriters,
        @Nullable LogRepair repair,
        TargetState target,
        List<FollowUp> followUps) {
    /** The request ends its own handover, so the task waits. */
    private static final Duration TASK_DELAY = Duration.ofSeconds(5);

    enum Kind {
        ADOPT,
        TAKE_OVER,
        RELEASE
    }

    record FollowUp(String kind, String subscriber, String payload, long delayMillis, boolean coalescing) {
        static FollowUp of(Task task) {
            return new FollowUp(
                    task.kind(), task.subscriber(), task.payload(), task.delay().toMillis(), task.coalescing());
        }

        Task task() {
            return new Task(kind, subscriber, payload, Duration.ofMillis(delayMillis), coalescing);
        }
    }

    static Handover parse(String payload) {
        return Json.read(payload, Handover.class);
    }

    StagedCommit commit() {
        return commits.get(0);
    }

    StagedCommit lastCommit() {
        return commits.get(commits.size() - 1);
    }

    Task task() {
        return new Task(HandoverStore.TASK_KIND, "", Json.write(this), TASK_DELAY, false);
    }
}
