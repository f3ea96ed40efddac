package dev.sluice.adoption;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.commit.PublishedLog;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.log.read.DeltaLogs;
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
public record Release(
        Gate gate,
        Handovers handovers,
        AdoptionWatch watch,
        WatchedVersions watched,
        PublishedLog publishedLog,
        Limits limits,
        Clock clock) {
    public HandoverReport release(Caller caller, ReleaseTable request) {
        Map<UUID, Optional<Settlement>> settlements = new HashMap<>();
        Map<UUID, LogFollower> logs = new HashMap<>();
        return SwapRetry.untilSwapped(() -> {
            Permit<ReleaseTable> permit = gate.admit(caller, request);
            TableState table = permit.table().requireDelta();
            if (!request.dryRun() && handovers.endPending(permit)) {
                return Optional.empty();
            }
            Optional<Settlement> settlement = settlements.computeIfAbsent(
                    table.id(),
                    id -> watch.lateWrite(table).map(late -> Settlement.of(late, table, request.lateWrite())));
            if (settlement.isPresent()) {
                return settle(caller, permit, settlement.get());
            }
            if (!table.isManaged()) {
                return Optional.of(HandoverReport.unchanged(table));
            }
            LogFollower log = logs.get(table.id());
            if (log == null) {
                logs.put(table.id(), LogFollower.open(handovers.open(table)));
                // Reads the table again, or a version that was ratified meanwhile would seem to be ahead of it.
                return Optional.empty();
            }
            return attempt(caller, permit, log, Optional.empty(), request.dryRun());
        });
    }

    /** A dry run comes first, so that a release that the log rules out changes nothing. */
    private Optional<HandoverReport> settle(Caller caller, Permit<ReleaseTable> permit, Settlement settlement) {
        TableState table = permit.table();
        handovers.open(table);
        Optional<HandoverReport> report = attempt(caller, permit, settlement.log(), settlement.kept(), true);
        if (!permit.action().dryRun()) {
            settlement.apply();
            report = attempt(caller, permit, settlement.log(), settlement.kept(), false);
            report.ifPresent(
                    done -> watched.stopWatching(table.id(), settlement.late().version()));
        }
        return report.map(done -> done.withWarnings(settlement.warnings()));
    }

    private Optional<HandoverReport> attempt(
            Caller caller, Permit<ReleaseTable> permit, LogFollower log, Optional<Long> lateWrite, boolean dryRun) {
        TableState table = permit.table();
        Stamp now = permit.stamp(clock);
        if (table.isManaged()) {
            log.readRatified(table.log());
        }
        LogHead head = log.head(limits);
        if (!head.isCatalogManaged()) {
            return followOpenLog(permit, log, lateWrite, now, dryRun);
        }
        if (!table.isManaged()) {
            throw DeltaLogs.catalogManaged(table);
        }
        if (log.version() > table.log().latest().version()) {
            throw StorageAhead.refusal(table);
        }
        return handovers.run(caller, permit, HandoverCommit.releasing(head, lateWrite, now.at()), now, dryRun);
    }

    /** For a log that is no longer managed. A ratified commit may have lost its place in it. */
    private Optional<HandoverReport> followOpenLog(
            Permit<ReleaseTable> permit, LogFollower log, Optional<Long> lateWrite, Stamp now, boolean dryRun) {
        TableState table = permit.table();
        List<String> displaced = dryRun || !table.isManaged() ? List.of() : publishWhatFits(table);
        LogHead head = log.head(limits);
        Optional<HandoverCommit> mending = HandoverCommit.mending(head, lateWrite, now.at());
        if (mending.isPresent() && !dryRun) {
            log.readStaged(mending.get().publishByPath(handovers.open(table), now.by()));
        }
        LogHead after = mending.map(HandoverCommit::after).orElse(head);
        Optional<HandoverReport> report = table.isManaged()
                ? handovers.catchUp(permit, after, now, dryRun)
                : Optional.of(HandoverReport.ofLogOnly(
                        handovers.target(table, after, now).applyTo(table)));
        return report.map(done -> done.withWarnings(displaced));
    }

    private List<String> publishWhatFits(TableState table) {
        long published = publishedLog.publishBacklog(table);
        return table.log().publishedThrough(published).unpublished().stream()
                .map(commit -> Warnings.displacedCommit(TableLayout.stagedCommit(table.location(), commit)))
                .toList();
    }
}
