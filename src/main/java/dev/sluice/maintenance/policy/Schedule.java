package dev.sluice.maintenance.policy;

import dev.sluice.log.read.TableProperties;
import dev.sluice.maintenance.MaintenanceSettings;
import dev.sluice.maintenance.cleanup.Horizon;
import dev.sluice.maintenance.run.Run;
import dev.sluice.maintenance.run.RunRequest;
import dev.sluice.maintenance.table.MaintainedTable;
import dev.sluice.model.MaintenanceOperation;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When each operation is next due for a table. For a table that stays idle, the steps run out. */
public final class Schedule {
    private static final long DAY = Duration.ofDays(1).toMillis();

    /** Covers the time between a commit and its publishing, and clocks that differ. */
    private static final long MARGIN = Duration.ofHours(1).toMillis();

    /** Deletes come first, so that compaction can take the files that they leave small. */
    private static final List<MaintenanceOperation> ORDER = List.of(
            MaintenanceOperation.APPLY_DELETES,
            MaintenanceOperation.COMPACT,
            MaintenanceOperation.CHECKPOINT,
            MaintenanceOperation.VACUUM,
            MaintenanceOperation.CLEAN_LOG);

    /** An operation and when it is due, in epoch milliseconds. That is never in the past. */
    public record Step(MaintenanceOperation operation, long dueAt) {}

    private final MaintainedTable table;
    private final RewriteRules rules;
    private final List<Run> lastRuns;
    private final long firstVacuum;
    private final long lastCommit;
    private final long quietAt;

    Schedule(
            MaintainedTable table,
            RewriteRules rules,
            List<Run> lastRuns,
            long firstVacuum,
            MaintenanceSettings settings) {
        this.table = table;
        this.rules = rules;
        this.lastRuns = lastRuns;
        this.firstVacuum = firstVacuum;
        this.lastCommit =
                table.timeOf(table.version(), table.state().log().latest().timestamp());
        this.quietAt = lastCommit + settings.quietPeriod().toMillis();
    }

    List<Step> steps() {
        return ORDER.stream()
                .filter(operation -> table.obstacleTo(operation).isEmpty())
                .flatMap(operation -> stepOf(operation).stream())
                .sorted(Comparator.comparingLong(Step::dueAt))
                .toList();
    }

    private Optional<Step> stepOf(MaintenanceOperation operation) {
        Run last = lastRuns.stream()
                .filter(run -> run.request().operation() == operation)
                .findFirst()
                .orElse(null);
        Optional<Long> due = switch (operation) {
            case COMPACT, APPLY_DELETES -> rewriteDue(operation, last);
            case CHECKPOINT -> checkpointDue();
            case VACUUM -> cleanUpDue(operation, last).map(time -> Math.max(time, firstVacuum + MARGIN));
            case CLEAN_LOG -> cleanUpDue(operation, last);
        };
        boolean rests = last != null && (operation.deletes() || last.state() == Run.State.FAILED);
        long earliest = Math.max(table.now(), last != null && rests ? startOf(last) + DAY : 0);
        return due.map(time -> new Step(operation, Math.max(time, earliest)));
    }

    /** A run that found the table quiet and could change nothing would only find the same again. */
    private Optional<Long> rewriteDue(MaintenanceOperation operation, @Nullable Run last) {
        boolean isFutile = last != null
                && last.state() == Run.State.SUCCEEDED
                && last.report().removed().files() == 0
                && startOf(last) > quietAt;
        if (isFutile || !rules.isWanted(operation)) {
            return Optional.empty();
        }
        return Optional.of(rules.isPossibleNow(operation) ? table.now() : quietAt + 1);
    }

    /** A writer that makes checkpoints may miss one, as when the server's commit takes its version. */
    private Optional<Long> checkpointDue() {
        long interval = TableProperties.of(table.metadata()).checkpointInterval();
        return table.inventory().versionsSinceCheckpoint() > 2 * interval ? Optional.of(table.now()) : Optional.empty();
    }

    /** Daily while the table is written, and once more when its last commit has left the retention. */
    private Optional<Long> cleanUpDue(MaintenanceOperation operation, @Nullable Run last) {
        if (operation == MaintenanceOperation.CLEAN_LOG && !table.allowsLogCleanup()) {
            return Optional.empty();
        }
        long retention = table.retentionOf(RunRequest.byPolicy(operation)).toMillis();
        long settledAt = lastCommit + retention + MARGIN;
        boolean isUpToDate = last != null
                && last.state() == Run.State.SUCCEEDED
                && last.report().heldByExports().isEmpty()
                && last.report().heldByClones().isEmpty()
                && startOf(last) > lastCommit;
        if (last != null && isUpToDate) {
            return startOf(last) < settledAt ? Optional.of(settledAt) : Optional.empty();
        }
        return Optional.of(Horizon.startOfLog(table) + retention + MARGIN);
    }

    private static long startOf(Run run) {
        return Objects.requireNonNullElse(run.startedAt(), run.created().at());
    }
}
