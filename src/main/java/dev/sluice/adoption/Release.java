package dev.sluice.adoption;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.commit.PublishedLog;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.LogHead;
import dev.sluice.model.Limits;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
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
        Map<UUID, LogFollower> logs = new HashMap<>();
        return SwapRetry.untilSwapped(() -> {
            Permit<ReleaseTable> permit = gate.admit(caller, new ReleaseTable(name, dryRun));
            TableState table = permit.table().requireDelta();
            if (!dryRun && handovers.endPending(permit)) {
                return Optional.empty();
            }
            if (!table.isManaged()) {
                return Optional.of(HandoverReport.unchanged(table));
            }
            LogFollower log = logs.get(table.id());
            if (log == null) {
                logs.put(table.id(), LogFollower.open(handovers.open(table)));
                // The table is read again, so that a version that was ratified meanwhile does not seem to be ahead of
                // it.
                return Optional.empty();
            }
            return attempt(caller, permit, log);
        });
    }

    private Optional<HandoverReport> attempt(Caller caller, Permit<ReleaseTable> permit, LogFollower log) {
        TableState table = permit.table();
        Stamp now = permit.stamp(clock);
        boolean dryRun = permit.action().dryRun();
        log.readRatified(table.log());
        LogHead head = log.head(limits);
        if (!head.isCatalogManaged()) {
            List<String> displaced = dryRun ? List.of() : publishWhatFits(table);
            return handovers.catchUp(permit, head, now, dryRun).map(report -> report.withWarnings(displaced));
        }
        if (log.version() > table.log().latest().version()) {
            throw StorageAhead.refusal(table);
        }
        return handovers.run(caller, permit, HandoverCommit.releasing(head, now.at()), now, dryRun);
    }

    /** For a log that is no longer managed. Returns a warning for each ratified commit that has lost its place in it. */
    private List<String> publishWhatFits(TableState table) {
        long published = publishedLog.publishBacklog(table);
        return table.log().publishedThrough(published).unpublished().stream()
                .map(commit -> Warnings.displacedCommit(TableLayout.stagedCommit(table.location(), commit)))
                .toList();
    }
}
