package dev.sluice.adoption;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.log.publish.LogPublisher;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.DeltaLogs;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.LogHead;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Limits;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a managed table external, where it lies. */
@Singleton
public record Release(
        Gate gate, Handovers handovers, AdoptionWatch watch, LogPublisher publisher, Limits limits, Clock clock) {
    /** The slow steps, which every attempt shares. */
    private record Prepared(LogFollower log, List<String> warnings) {}

    public HandoverReport release(Caller caller, ReleaseTable request) {
        Map<List<Object>, Prepared> byAdoption = new HashMap<>();
        return SwapRetry.untilSwapped(() -> {
            Permit<ReleaseTable> permit = gate.admit(caller, request);
            TableState table = permit.table().requireDelta();
            if (!request.dryRun() && handovers.endPending(permit)) {
                return Optional.empty();
            }
            List<LateWrite> late = watch.lateWrites(table);
            if (!late.isEmpty()) {
                List<String> others =
                        late.stream().skip(1).map(Warnings::remaining).toList();
                return settle(caller, permit, late.get(0)).map(report -> report.withWarnings(others));
            }
            if (!table.isManaged()) {
                return Optional.of(HandoverReport.unchanged(table).withWarnings(watch.settleCleanedVersions(permit)));
            }
            List<Object> adoption = List.of(table.id(), AdoptedVersion.of(table));
            Prepared prepared = byAdoption.get(adoption);
            if (prepared == null) {
                byAdoption.put(adoption, prepare(permit));
                // Reads the table again, or a version that was ratified meanwhile would seem to be ahead of it.
                return Optional.empty();
            }
            return attempt(caller, permit, prepared.log(), null)
                    .map(report -> report.withWarnings(prepared.warnings()));
        });
    }

    private Prepared prepare(Permit<ReleaseTable> permit) {
        TableState table = permit.table();
        ReleaseTable request = permit.action();
        List<String> warnings = new ArrayList<>(watch.settleCleanedVersions(permit));
        LogFollower log = LogFollower.open(handovers.open(table));
        if (log.isCatalogManaged()) {
            watch.spareCopies(table).ifPresent(copies -> {
                warnings.addAll(requireWritersStopped(request, Warnings.STALLED_WRITERS));
                warnings.addAll(copies.make(request, false));
            });
        }
        return new Prepared(log, warnings);
    }

    private Optional<HandoverReport> settle(Caller caller, Permit<ReleaseTable> permit, LateWrite late) {
        handovers.open(permit.table());
        ReleaseTable request = permit.action();
        // Before any refusal, since another job may overwrite it before the next call.
        if (!request.dryRun() && AdoptedVersion.canBeOverwritten(permit.table().location())) {
            late.saved().saveCommit();
        }
        Settlement settlement =
                Actions.requiringFiles(() -> Settlement.of(late, permit.table(), request.lateWrite(), limits));
        List<String> unconfirmed = requireWritersStopped(request, Warnings.RUNNING_WRITERS);
        if (!request.dryRun()) {
            settlement.copyFiles();
        }
        List<String> copied = watch.spareCopies(permit.table())
                .map(copies -> copies.make(request, true))
                .orElse(List.of());
        Optional<HandoverReport> done = attempt(caller, permit, settlement.log(), settlement.repair());
        if (done.isPresent() && !request.dryRun() && settlement.repair().lacksCopy(late.store())) {
            throw CatalogException.invalid(Warnings.deletedCopy(late));
        }
        return done.map(report -> report.withWarnings(copied)
                .withWarnings(settlement.warningsOfOtherJobs())
                .withWarnings(settlement.warnings())
                .withWarnings(unconfirmed));
    }

    /** The server cannot see a job that is about to write by path. */
    private static List<String> requireWritersStopped(ReleaseTable request, String refusal) {
        return request.writersStopped() ? List.of() : Warnings.refuseUnlessDryRun(request, refusal);
    }

    /** A repair always comes with a commit, so that hooks can refuse it, and the table is closed while it is made. */
    private Optional<HandoverReport> attempt(
            Caller caller, Permit<ReleaseTable> permit, LogFollower log, @Nullable LogRepair repair) {
        TableState table = permit.table();
        boolean dryRun = permit.action().dryRun();
        Stamp now = permit.stamp(clock);
        List<String> displaced =
                table.isManaged() && !log.isCatalogManaged() && !dryRun ? publishWhatFits(table, log) : List.of();
        if (table.isManaged() && log.isCatalogManaged()) {
            log.readRatified(table.log());
        }
        LogHead head = log.head(limits);
        if (head.isCatalogManaged() && !table.isManaged()) {
            throw DeltaLogs.catalogManaged(table);
        }
        if (head.isCatalogManaged() && log.version() > table.log().latest().version()) {
            throw StorageAhead.refusal(table);
        }
        Optional<HandoverReport> report = head.isCatalogManaged() || repair != null
                ? handovers.run(caller, permit, HandoverCommit.releasing(head, repair, now.at()), now, dryRun)
                : handovers.catchUp(permit, head, now, dryRun);
        return report.map(done -> done.withWarnings(displaced));
    }

    /** For a log that is no longer managed. Returns a warning for each ratified commit that has lost its place in it. */
    private List<String> publishWhatFits(TableState table, LogFollower log) {
        // An unreachable store must not pass for a lost place.
        long published = publisher.publishUntil(table, ErrorKind::isRefusal);
        log.readPublished();
        return table.log().publishedThrough(published).unpublished().stream()
                .map(commit -> Warnings.displacedCommit(TableLayout.stagedCommit(table.location(), commit)))
                .toList();
    }
}
