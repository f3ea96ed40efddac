package dev.sluice.adoption;

import dev.sluice.access.Caller;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.UpkeepAction;
import dev.sluice.access.UpkeepAction.TakeOverTable;
import dev.sluice.catalog.Observers;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.upgrade.Upgrades;
import dev.sluice.log.check.MetadataRules;
import dev.sluice.log.read.LogHead;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Limits;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.storage.local.SymbolicLinks;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The steps that adoption, take-over and release share. Each changes both the log and the database, which no transaction spans.
 * So the commit is staged, then the database records the {@link Handover}, and only then may the log change.
 */
@Singleton
record Handovers(
        HandoverStore store,
        HandoverCompletion completion,
        ObjectStores stores,
        Observers observers,
        Upgrades upgrades,
        Limits limits,
        CommitSettings settings) {
    /** Fails unless this server can hand the table over. */
    ObjectStore open(TableState table) {
        upgrades.require(Upgrades.RELEASE_0_2, "Moving tables in and out");
        settings.requireStorage();
        stores.missingSetting(table.location()).ifPresent(missing -> {
            throw CatalogException.invalid(missing);
        });
        if (!table.isManaged() && !TableLayout.isServerChosen(table.location(), table.id())) {
            SymbolicLinks.onPathTo(table.location()).ifPresent(link -> {
                throw CatalogException.invalid(link + " Use the real path.");
            });
        }
        return stores.open(table);
    }

    /** Ends the handover that an earlier request has left. If there was one, the table must be read again. */
    boolean endPending(Permit<?> permit) {
        Optional<Handover> pending = store.pending(permit).map(Handover::parse);
        pending.ifPresent(handover -> end(permit.table(), handover));
        return pending.isPresent();
    }

    /** The record that goes with a log. Fails unless the catalog may hold it, and could check commits against it. */
    TargetState target(TableState table, LogHead head, Stamp stamp) {
        TargetState target = TargetState.of(table, head, stamp);
        TableState after = target.applyTo(table);
        after.check(after.metadata(), limits);
        if (after.isManaged()) {
            MetadataRules.check(after.metadata(), head.metaData());
        }
        return target;
    }

    /** Nothing if the table has changed, or a writer has taken the version. The attempt has then left no trace. */
    Optional<HandoverReport> run(
            Caller caller, Permit<? extends UpkeepAction> permit, HandoverCommit commit, Stamp now, boolean dryRun) {
        TableState table = permit.table();
        TargetState target = target(table, commit.after(), now);
        Optional<HandoverReport> report = Optional.of(HandoverReport.of(target.applyTo(table), commit));
        if (dryRun) {
            return report;
        }
        Handover.Kind kind = target.contract() == null ? Handover.Kind.RELEASE : Handover.Kind.ADOPT;
        Handover handover = prepare(caller, permit.scope(), kind, table, commit, target);
        if (!store.begin(permit, handover.task())) {
            completion.discard(table, handover.commits());
            return Optional.empty();
        }
        return end(table, handover) ? report : Optional.empty();
    }

    /**
     * The same for a table that the catalog does not have yet. False if a writer has taken the version.
     *
     * @param publishEarlier publishes the versions before the commit, once the observers have agreed
     */
    boolean register(
            Caller caller,
            Permit<TakeOverTable> permit,
            TableState table,
            HandoverCommit commit,
            TargetState target,
            Runnable publishEarlier) {
        Handover handover = prepare(caller, permit.scope(), Handover.Kind.TAKE_OVER, table, commit, target);
        discardingOnRefusal(table, handover.commits(), () -> {
            publishEarlier.run();
            store.registerAndBegin(permit, table, handover.task());
            return true;
        });
        return end(table, handover);
    }

    /** Stages the commit and puts it to the observers, who may refuse it. */
    private Handover prepare(
            Caller caller,
            Scope scope,
            Handover.Kind kind,
            TableState table,
            HandoverCommit commit,
            TargetState target) {
        List<StagedCommit> staged =
                commit.stage(stores.open(table), target.stamp().by());
        TableState proposed = target.applyTo(
                table,
                Stream.concat(table.log().unpublished().stream(), staged.stream())
                        .toList());
        StagedCommit last = staged.get(staged.size() - 1);
        TableEvent event = kind == Handover.Kind.TAKE_OVER
                ? new TableEvent(TableEvent.Kind.CREATE, caller, scope, null, proposed, last)
                : new TableEvent(TableEvent.Kind.UPDATE, caller, scope, table, proposed, last);
        List<Handover.FollowUp> followUps =
                discardingOnRefusal(table, staged, () -> observers.beforeStoring(event)).stream()
                        .map(Handover.FollowUp::of)
                        .toList();
        return new Handover(
                kind,
                table.revision() + 1,
                staged,
                !commit.before().isCatalogManaged(),
                commit.repair(),
                target,
                followUps);
    }

    private boolean end(TableState table, Handover handover) {
        try {
            return completion.end(table, handover);
        } catch (CatalogException e) {
            if (e.kind().isRefusal()) {
                throw e;
            }
            throw e.kind()
                    .error(
                            e.getMessage()
                                    + " The change has begun, and the server goes on with it. Repeating the request is safe.",
                            e);
        }
    }

    /** For a log that has changed hands without the database knowing, as after a restore. No observer can refuse that. */
    Optional<HandoverReport> catchUp(Permit<?> permit, LogHead head, Stamp stamp, boolean dryRun) {
        TableState table = permit.table();
        TableState after = target(table, head, stamp).applyTo(table);
        return dryRun
                        || completion.complete(
                                permit,
                                after,
                                observers.beforeRecovering(table, table.log().publishedVersion()))
                ? Optional.of(HandoverReport.ofRecordOnly(after))
                : Optional.empty();
    }

    /** After any other failure the handover may have been stored, and needs its files. */
    private <T> T discardingOnRefusal(TableState table, List<StagedCommit> commits, Supplier<T> step) {
        try {
            return step.get();
        } catch (CatalogException e) {
            if (e.kind().isRefusal()) {
                completion.discard(table, commits);
            }
            throw e;
        }
    }
}
