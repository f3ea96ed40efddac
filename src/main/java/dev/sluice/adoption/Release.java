package dev.sluice.adoption;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.commit.PublishedLog;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.LogHead;
import dev.sluice.model.Limits;
import dev.sluice.model.LogState;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStore;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Makes a managed table external, where it lies. */
@Singleton
public record Release(Gate gate, Handovers handovers, PublishedLog publishedLog, Limits limits, Clock clock) {
    public HandoverReport release(Caller caller, TableName name, boolean dryRun) {
        Map<UUID, OpenedLog> logs = new HashMap<>();
        return SwapRetry.untilSwapped(() -> {
            Permit<ReleaseTable> permit = gate.admit(caller, new ReleaseTable(name, dryRun));
            TableState table = permit.table().requireDelta();
            if (!dryRun && handovers.endPending(permit)) {
                return Optional.empty();
            }
            if (!table.isManaged()) {
                return Optional.of(HandoverReport.unchanged(table));
            }
            OpenedLog log = logs.get(table.id());
            if (log == null) {
                logs.put(table.id(), open(table));
                // Reads the table again, or a version that was ratified meanwhile would seem to be ahead of it.
                return Optional.empty();
            }
            log.follower().readRatified(table.log());
            return log.lateWrite()
                    .map(late -> keeping(late, caller, permit, log))
                    .orElseGet(() -> attempt(caller, permit, log, dryRun));
        });
    }

    private record OpenedLog(LogFollower follower, Optional<LateWrite> lateWrite) {}

    private OpenedLog open(TableState table) {
        ObjectStore store = handovers.open(table);
        Optional<LateWrite> late = AdoptedVersion.of(table).flatMap(adopted -> adopted.lateWrite(store));
        return new OpenedLog(late.map(LateWrite::replay).orElseGet(() -> LogFollower.open(store)), late);
    }

    /** A dry run comes first, so that a release that the log rules out deletes nothing. */
    private Optional<HandoverReport> keeping(
            LateWrite late, Caller caller, Permit<ReleaseTable> permit, OpenedLog log) {
        LogState ratified = permit.table().log();
        List<String> warnings = late.warnings(
                new CommitFiles(late.store(), ratified)::version,
                ratified.latest().version());
        Optional<HandoverReport> report = attempt(caller, permit, log, true);
        if (!permit.action().dryRun()) {
            late.uncover(warnings);
            report = attempt(caller, permit, log, false);
        }
        return report.map(done -> done.withWarnings(warnings));
    }

    private Optional<HandoverReport> attempt(
            Caller caller, Permit<ReleaseTable> permit, OpenedLog opened, boolean dryRun) {
        LogFollower log = opened.follower();
        TableState table = permit.table();
        Stamp now = permit.stamp(clock);
        LogHead head = log.head(limits);
        if (!head.isCatalogManaged()) {
            List<String> displaced = dryRun ? List.of() : publishWhatFits(table);
            return handovers.catchUp(permit, head, now, dryRun).map(report -> report.withWarnings(displaced));
        }
        if (log.version() > table.log().latest().version()) {
            throw StorageAhead.refusal(table);
        }
        HandoverCommit commit =
                HandoverCommit.releasing(head, opened.lateWrite().map(LateWrite::version), now.at());
        return handovers.run(caller, permit, commit, now, dryRun);
    }

    /** For a log that is no longer managed. Returns a warning for each ratified commit that has lost its place in it. */
    private List<String> publishWhatFits(TableState table) {
        long published = publishedLog.publishBacklog(table);
        return table.log().publishedThrough(published).unpublished().stream()
                .map(commit -> Warnings.displacedCommit(TableLayout.stagedCommit(table.location(), commit)))
                .toList();
    }
}
