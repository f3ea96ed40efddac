package dev.sluice.adoption;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction.AdoptFiles;
import dev.sluice.access.Target.CoverOf;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.UpkeepAction.AdoptTable;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.location.ManagedStorage;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.LogHead;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Limits;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Makes an external Delta table managed, where it lies. */
@Singleton
public record Adoption(
        Gate gate,
        Handovers handovers,
        AdoptionWatch watch,
        ManagedStorage managedStorage,
        Limits limits,
        Clock clock) {
    public HandoverReport adopt(Caller caller, TableName name, boolean dryRun) {
        // An attempt that loses to a writer reads only the versions that it has not seen.
        Map<UUID, LogFollower> logs = new HashMap<>();
        return SwapRetry.untilSwapped(() -> {
            Permit<AdoptTable> permit = gate.admit(caller, new AdoptTable(name, dryRun));
            TableState table = permit.table().requireDelta();
            if (!dryRun && handovers.endPending(permit)) {
                return Optional.empty();
            }
            if (table.isManaged()) {
                watch.requireIntact(table);
                return Optional.of(HandoverReport.unchanged(table));
            }
            requireRightToFiles(caller, table);
            LogFollower log = logs.computeIfAbsent(table.id(), id -> open(table));
            log.readPublished();
            return attempt(caller, permit, log.head(limits));
        });
    }

    private LogFollower open(TableState table) {
        ObjectStore store = handovers.open(table);
        watch.requireNoneOverwritten(table);
        return OwnFiles.follow(store);
    }

    /** A table that was released inside a storage root has no external location, and its files were the server's before. */
    private void requireRightToFiles(Caller caller, TableState table) {
        if (!TableLayout.isServerChosen(table.location(), table.id())) {
            gate.admit(caller, new AdoptFiles(new CoverOf(table.location())));
            managedStorage.requireOutsideDefaultRoot(table.location());
        }
    }

    private Optional<HandoverReport> attempt(Caller caller, Permit<AdoptTable> permit, LogHead head) {
        TableState table = permit.table();
        Stamp now = permit.stamp(clock);
        boolean dryRun = permit.action().dryRun();
        if (head.isCatalogManaged()) {
            requireOwnLog(table, head);
            Protocols.requireKnown(head.protocol());
            return handovers
                    .catchUp(permit, head, now, dryRun)
                    .map(report -> report.withWarnings(List.of(Warnings.NO_HOOKS)));
        }
        return handovers.run(caller, permit, HandoverCommit.adopting(head, table, now.at()), now, dryRun);
    }

    private static void requireOwnLog(TableState table, LogHead head) {
        if (!table.id().toString().equalsIgnoreCase(head.properties().get(ManagedContract.TABLE_ID))) {
            throw CatalogException.invalid("The Delta log at " + Text.quote(table.location())
                    + " is managed by another catalog, which may hold commits that are not in it. Drop this entry, and"
                    + " use take-over.");
        }
    }
}
