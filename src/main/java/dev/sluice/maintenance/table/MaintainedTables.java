package dev.sluice.maintenance.table;

import dev.sluice.access.DeltaAction.WriteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.commit.PublishedLog;
import dev.sluice.catalog.commit.RecentAdoptions;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.log.publish.AdoptedFolders;
import dev.sluice.log.publish.RevisionMark;
import dev.sluice.log.read.LogReplay;
import dev.sluice.log.read.TableProperties;
import dev.sluice.maintenance.MaintenanceSettings;
import dev.sluice.maintenance.run.RunRequest;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Limits;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.tasks.DatabaseClock;
import dev.sluice.tasks.Declined;
import dev.sluice.tasks.QueuedTask;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** Opens tables for maintenance. It refuses one whose storage is ahead of the database, where files would pass for unused. */
@Singleton
public final class MaintainedTables {
    private final Gate gate;
    private final DeltaBackend backend;
    private final PublishedLog publishedLog;
    private final StorageAhead ahead;
    private final PendingHandovers handovers;
    private final RecentAdoptions adoptions;
    private final AdoptedFolders adoptedFolders;
    private final ObjectStores stores;
    private final DatabaseClock clock;
    private final Limits limits;
    private final MaintenanceSettings settings;

    MaintainedTables(
            Gate gate,
            DeltaBackend backend,
            PublishedLog publishedLog,
            StorageAhead ahead,
            PendingHandovers handovers,
            RecentAdoptions adoptions,
            AdoptedFolders adoptedFolders,
            ObjectStores stores,
            DatabaseClock clock,
            Limits limits,
            MaintenanceSettings settings) {
        if (settings.targetFileMib() < 1 || settings.runBudgetMib() < settings.targetFileMib()) {
            throw CatalogException.invalid(
                    "SLUICE_MAINTENANCE_TARGET_FILE_MIB must be at least 1, and at most SLUICE_MAINTENANCE_RUN_BUDGET_MIB.");
        }
        this.gate = gate;
        this.backend = backend;
        this.publishedLog = publishedLog;
        this.ahead = ahead;
        this.handovers = handovers;
        this.adoptions = adoptions;
        this.adoptedFolders = adoptedFolders;
        this.stores = stores;
        this.clock = clock;
        this.limits = limits;
        this.settings = settings;
    }

    /** Fails unless the database has the table as managed, in no handover, and not as behind its storage. Asks storage nothing. */
    public void requireMaintainable(TableState table) {
        if (!table.isManaged()) {
            throw CatalogException.invalid(
                    "The server maintains only managed tables. Use an engine's OPTIMIZE and VACUUM on "
                            + Text.quote(table.name()) + ".");
        }
        if (handovers.includes(table.id())) {
            throw ErrorKind.UNAVAILABLE.error(
                    "The table " + Text.quote(table.name()) + " is being adopted or released.");
        }
        if (ahead.isMarked(table.id())) {
            throw StorageAhead.refusal(table);
        }
    }

    /** Fails for an adopted table whose folder a purge would spare, or that a writer by path may still change. */
    public void requireDeletable(TableState table, RunRequest request) {
        adoptions.requireSafeToDelete(
                table, request.operation(), request.retentionUnder(TableProperties.of(table.metadata())));
        if (!table.isAdopted()) {
            return;
        }
        Optional<String> doubt = RevisionMark.of(stores, table).exists()
                ? adoptedFolders.reasonToKeep(table)
                : Optional.of("It lacks the table's mark, and may hold another table.");
        if (doubt.isPresent()) {
            throw CatalogException.invalid(
                    "The server deletes nothing in " + Text.quote(table.location()) + ". " + doubt.get());
        }
    }

    /** Nothing if the table has been dropped. */
    public Optional<Permit<WriteTable>> find(UUID tableId) {
        return gate.admitSystem(new WriteTable(TableId.active(tableId)));
    }

    /** The table as it is now. Fails if it has been dropped, or can no longer be maintained. */
    public TableState current(UUID tableId) {
        return admit(tableId).table();
    }

    /** The same, after publishing what it can of the backlog. */
    public TableState published(UUID tableId) {
        Permit<WriteTable> permit = admit(tableId);
        adoptions.requireIntact(permit.table());
        long published = publishedLog.publishBacklog(permit.table());
        if (published > permit.table().log().publishedVersion()) {
            backend.markPublished(permit, published);
        }
        return current(tableId);
    }

    public MaintainedTable open(TableState table) {
        long now = clock.millis();
        ObjectStore store = stores.open(table);
        LogReplay log = new LogReplay(store, table.log(), table.log().latest().version());
        return new MaintainedTable(table, store, log, Inventory.of(log, limits, settings), now);
    }

    /** Also fails if the table has a feature that rules the operation out. */
    public MaintainedTable open(TableState table, MaintenanceOperation operation) {
        MaintainedTable opened = open(table);
        opened.obstacleTo(operation).ifPresent(obstacle -> {
            throw CatalogException.invalid(obstacle);
        });
        return opened;
    }

    /** Fails unless the log can be read whole, as it was at this version. */
    public void requireReadable(LogReplay log) {
        Inventory.of(log, limits, settings);
    }

    /** For a task: leaves it to another replica if this one has no settings for the table's store. */
    public void declineIfUnreachable(UUID tableId, QueuedTask task) {
        find(tableId)
                .ifPresent(permit ->
                        Declined.ifPresent(stores.missingSetting(permit.table().location()), task, Duration.ofDays(1)));
    }

    private Permit<WriteTable> admit(UUID tableId) {
        return SwapRetry.untilSwapped(() -> {
            Permit<WriteTable> permit =
                    find(tableId).orElseThrow(() -> ErrorKind.NO_SUCH_TABLE.error("The table has been dropped."));
            requireMaintainable(permit.table());
            return publishedLog.requireNotAhead(permit.table(), null) ? Optional.of(permit) : Optional.empty();
        });
    }
}
