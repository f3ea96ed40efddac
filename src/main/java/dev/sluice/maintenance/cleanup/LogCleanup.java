package dev.sluice.maintenance.cleanup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.LogFile;
import dev.sluice.maintenance.run.Progress;
import dev.sluice.maintenance.run.Run;
import dev.sluice.maintenance.run.RunRequest;
import dev.sluice.maintenance.table.ExportHolds.Hold;
import dev.sluice.maintenance.table.Features;
import dev.sluice.maintenance.table.MaintainedTable;
import dev.sluice.maintenance.table.MaintainedTables;
import dev.sluice.maintenance.table.MaintenanceCommits;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.storage.ObjectStore;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Deletes the part of a log that lies before the last checkpoint that the retention and the exports can do without. */
@Singleton
public record LogCleanup(
        MaintainedTables tables, MaintenanceCommits commits, Checkpoints checkpoints, ExportWait exportWait) {
    public void run(MaintainedTable opened, Run run, Progress progress) {
        RunRequest request = run.request();
        Duration retention = opened.retentionOf(request);
        MaintainedTable table =
                request.force() && retention.isZero() && !request.dryRun() ? sealed(opened, run) : opened;
        Horizon horizon = Horizon.of(table, retention);
        List<Hold> holds = exportWait.holdsOnceAt(table, horizon.version()).stream()
                .filter(hold -> hold.version() < horizon.version())
                .toList();
        progress.heldBy(holds.stream().map(Hold::name).toList(), List.of());
        long needed = holds.stream().mapToLong(Hold::version).min().orElse(horizon.version());
        if (needed < Math.max(1, horizon.firstVersion())) {
            return;
        }
        // A forced run is to delete all that it may, so it does not settle for an older checkpoint.
        if (request.force() && !request.dryRun()) {
            checkpoints.ensureAt(table, needed, progress);
        }
        long checkpoint = request.force() ? needed : table.logAt(needed).checkpointVersion();
        if (checkpoint >= 0) {
            deleteBefore(checkpoint, table, request.dryRun(), progress);
        }
    }

    /**
     * The latest commit always stays, and a DELETE's holds its predicate. So does a refused commit's staged file for the next
     * version. An empty commit lets both go.
     */
    private MaintainedTable sealed(MaintainedTable table, Run run) {
        JsonNode latest = table.commits().version(table.version()).commitInfo();
        boolean isSealed = latest.path("tags").has(MaintenanceOperation.COMMIT_TAG) && !hasLaterStagedFile(table);
        if (isSealed || !Features.allowCommits(table.metadata())) {
            return table;
        }
        // A writer that takes the version first has served the same end.
        commits.tryCommit(table.state(), run, timestamp -> Stream.empty());
        return tables.open(tables.published(table.id()), run.request().operation());
    }

    private static boolean hasLaterStagedFile(MaintainedTable table) {
        try (Stream<LogFile> staged = LogFile.staged(table.store())) {
            return staged.anyMatch(file -> file.version() > table.version());
        }
    }

    private void deleteBefore(long checkpoint, MaintainedTable table, boolean dryRun, Progress progress) {
        ObjectStore store = table.store();
        // From here on, this checkpoint is the only record of what came before it.
        tables.requireReadable(table.logAt(checkpoint));
        List<ObjectStore.Entry> sidecars = UnusedSidecars.of(table, checkpoint);
        progress.reached(checkpoint);
        try (Stream<LogFile> expired = expired(store, checkpoint)) {
            progress.expect(expired.count() + sidecars.size());
        }
        if (!dryRun) {
            new LastCheckpoint(store).forgetIfBelow(checkpoint);
        }
        Deleter deleter = new Deleter(store, dryRun, progress, () -> tables.current(table.id()));
        try (Stream<LogFile> expired = expired(store, checkpoint)) {
            expired.map(LogFile::entry).forEachOrdered(deleter::delete);
        }
        sidecars.forEach(deleter::delete);
    }

    /**
     * Oldest first, so that a run that is cut short leaves no gap. The checkpoint's own commit stays, since engines take its
     * timestamp from it. Staged files after the checkpoint stay, since Spark goes on reading them once they are published.
     */
    private static Stream<LogFile> expired(ObjectStore store, long checkpoint) {
        return Stream.concat(
                LogFile.published(store)
                        .takeWhile(file -> file.version() <= checkpoint)
                        .filter(file -> file.version() < checkpoint || file.isCompacted()),
                LogFile.staged(store).takeWhile(file -> file.version() <= checkpoint));
    }
}
