package dev.sluice.adoption;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction.AdoptFiles;
import dev.sluice.access.StorageAction.PlaceExternalTable;
import dev.sluice.access.Target.CoverOf;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.UpkeepAction.TakeOverTable;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.location.ManagedStorage;
import dev.sluice.log.read.LogFollower;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Columns;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStorage;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Registers and adopts a table that another catalog has managed until now. It gets an id of this catalog's. */
@Singleton
public record TakeOver(
        Gate gate,
        DeltaBackend backend,
        HandoverStore records,
        Handovers handovers,
        ManagedStorage managedStorage,
        Limits limits,
        Clock clock) {
    /**
     * The table to take over, and its name here.
     *
     * @param commits those that the other catalog has ratified and may not have published, in any order
     * @param discardUnlisted whether a staged file for the next version is known to be a refused proposal
     */
    public record Request(
            Name name,
            Location location,
            List<StagedCommit> commits,
            @Nullable String comment,
            boolean discardUnlisted,
            boolean dryRun) {}

    public HandoverReport takeOver(Caller caller, SchemaName schema, Request request) {
        return SwapRetry.untilSwapped(() -> {
            Permit<TakeOverTable> permit =
                    gate.admit(caller, new TakeOverTable(schema, request.name(), request.location(), request.dryRun()));
            limits.check(request.location());
            gate.admit(caller, new PlaceExternalTable(new CoverOf(request.location())));
            gate.admit(caller, new AdoptFiles(new CoverOf(request.location())));
            return records.registered(permit)
                    .map(id -> answerRepeat(gate.admit(caller, new ReadTable(TableId.active(id))), request))
                    .orElseGet(() -> Optional.of(register(caller, permit, request)));
        });
    }

    /** The reply shows the table, so it needs what a load needs. */
    private Optional<HandoverReport> answerRepeat(Permit<ReadTable> existing, Request request) {
        TableState table = existing.table();
        if (!request.dryRun() && handovers.endPending(existing)) {
            return Optional.empty();
        }
        if (!table.isManaged()) {
            throw ErrorKind.TABLE_EXISTS.error("The table " + Text.quote(table.name())
                    + " is registered there as an external table. Adopt it, or drop it first.");
        }
        new RatifiedCommits(handovers.open(table), request.commits())
                .requireIncludedIn(table.log().publishedVersion());
        return Optional.of(HandoverReport.unchanged(table).withWarnings(List.of(Warnings.OTHER_CATALOG)));
    }

    private HandoverReport register(Caller caller, Permit<TakeOverTable> permit, Request request) {
        requireUnclaimed(permit, request.location());
        TableState table = externalTable(request, permit.stamp(clock));
        ObjectStore store = handovers.open(table);
        LogFollower log = OwnFiles.follow(store);
        long published = log.version();
        RatifiedCommits commits = new RatifiedCommits(store, request.commits());
        commits.readInto(log, limits);
        List<String> warnings = new ArrayList<>(List.of(Warnings.OTHER_CATALOG));
        commits.unlistedAfter(log.version()).map(Warnings::unlistedCommit).ifPresent(warning -> {
            if (!request.dryRun() && !request.discardUnlisted()) {
                throw CatalogException.invalid(warning);
            }
            warnings.add(warning);
        });

        Stamp now = permit.stamp(clock);
        HandoverCommit commit = HandoverCommit.adopting(log.head(limits), table, now.at());
        TargetState target = handovers.target(table, commit.after(), now);
        if (!request.dryRun()
                && !handovers.register(caller, permit, table, commit, target, () -> commits.publishAfter(published))) {
            throw ErrorKind.VERSION_CONFLICT.error(
                    "Version " + commit.point().version() + " was written during the"
                            + " take-over, so the table still has writers. Stop them, and send the other catalog's commits again.");
        }
        return HandoverReport.of(target.applyTo(table), commit).withWarnings(warnings);
    }

    /** Comes before any look at the files, which may be another table's. */
    private void requireUnclaimed(Permit<TakeOverTable> permit, Location location) {
        managedStorage.requireOutsideDefaultRoot(location);
        if (backend.isOccupied(permit, location)) {
            throw CatalogException.invalid("The location " + Text.quote(location)
                    + " overlaps another table or managed storage. Tables must not nest or share a location.");
        }
    }

    /** Holds the name and the location while the handover lasts. */
    private TableState externalTable(Request request, Stamp now) {
        TableStorage storage = TableStorage.external(TableStorage.DELTA, request.location());
        TableMetadata metadata =
                new TableMetadata(Columns.NONE, List.of(), request.comment(), Map.of(), null, Map.of(), Map.of());
        return new TableDefinition(request.name(), metadata, null, null)
                .applyTo(TableState.staged(UUID.randomUUID(), request.name(), storage, now), now, limits);
    }
}
