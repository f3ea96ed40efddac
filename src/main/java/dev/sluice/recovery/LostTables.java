package dev.sluice.recovery;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.UpkeepAction.Recover;
import dev.sluice.access.UpkeepAction.RegisterRecoveredTable;
import dev.sluice.catalog.CatalogSettings;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.log.publish.LaterUse;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.TableStorage;
import dev.sluice.model.Text;
import dev.sluice.recovery.RecoveryReport.Registered;
import dev.sluice.recovery.RecoveryReport.Unregistered;
import dev.sluice.recovery.RecoveryRequest.Registration;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Finds the tables in storage that the database does not know as active, and registers them. */
@Singleton
record LostTables(
        Gate gate,
        RecoveryStore store,
        RollForward rollForward,
        LaterUse laterUse,
        ObjectStores stores,
        CatalogSettings settings,
        Clock clock) {
    private static final Logger LOG = Logger.getLogger(LostTables.class);
    private static final Pattern TABLE_FOLDER = Pattern.compile("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    Set<Location> roots(Permit<Recover> permit, List<Location> further) {
        Set<Location> roots = new LinkedHashSet<>(further);
        roots.add(settings.defaultStorageRoot());
        roots.addAll(store.storageRoots(permit));
        return roots;
    }

    /** Visits the id of every table folder under a storage root. */
    void forEachId(Location root, Consumer<UUID> visitor) {
        try (Stream<Location> folders = tableFolders(root)) {
            folders.map(Location::fileName)
                    .filter(TABLE_FOLDER.asMatchPredicate())
                    .map(UUID::fromString)
                    .forEach(visitor);
        }
    }

    /** A misspelt or unmounted root must not pass for one that has lost nothing. */
    void requireTablesUnder(Location root) {
        try (Stream<Location> folders = tableFolders(root)) {
            if (folders.findAny().isEmpty()) {
                throw CatalogException.invalid(
                        "There is no table folder under " + Text.quote(TableLayout.managedArea(root)) + ".");
            }
        }
    }

    /** Nothing if the folder holds no published commit, or a table that was released and then dropped. */
    Optional<Unregistered> withoutRow(Location root, UUID tableId) {
        return listed(tableId, TableLayout.managedTable(root, tableId), null).filter(found -> !wasReleased(found));
    }

    /** A staged, dropped or purging table, if storage shows that it was used after the database's last record of it. */
    Optional<Unregistered> usedLater(TableId id) {
        return read(id).map(Permit::table)
                .filter(table -> laterUse.evidence(table).isPresent())
                .flatMap(table -> listed(table.id(), table.location(), table.status()));
    }

    /** Finds a table that has no row. A root that cannot be read matters only if the table is under none of the others. */
    Unregistered locate(UUID tableId, Set<Location> roots) {
        List<Unregistered> found = new ArrayList<>();
        String unread = "";
        for (Location root : roots) {
            try {
                withoutRow(root, tableId).ifPresent(found::add);
            } catch (CatalogException e) {
                unread = " The root " + Text.quote(root) + " could not be read: " + e.getMessage();
            }
        }
        if (found.isEmpty()) {
            throw ErrorKind.NO_SUCH_TABLE.error("No table with the id " + tableId
                    + " is in the database or under a storage root. Give its root in storage-roots." + unread);
        }
        if (found.size() > 1) {
            throw CatalogException.invalid("The table " + tableId + " is both at "
                    + Text.quote(found.get(0).location()) + " and at "
                    + Text.quote(found.get(1).location())
                    + ". Move the copy out of its storage root.");
        }
        return found.get(0);
    }

    Registered register(Caller caller, Permit<Recover> recovery, Registration wanted, Set<Location> roots) {
        return SwapRetry.untilSwapped(() -> {
            Permit<RegisterRecoveredTable> permit = gate.admit(
                    caller,
                    new RegisterRecoveredTable(
                            wanted.schema(),
                            wanted.name(),
                            wanted.tableId(),
                            recovery.action().dryRun()));
            TableName name = RollForward.nameIn(permit.scope(), wanted.name());
            TableState holder = read(name).map(Permit::table).orElse(null);
            if (holder != null && holder.id().equals(wanted.tableId()) && holder.isManaged()) {
                return Optional.of(registered(holder, name, List.of()));
            }
            if (holder != null) {
                throw ErrorKind.TABLE_EXISTS.error("Another table is named " + Text.quote(name) + ".");
            }
            TableId known = store.find(recovery, wanted.tableId()).orElse(null);
            if (known == null) {
                return activate(permit, null, unknown(recovery, permit, locate(wanted.tableId(), roots)));
            }
            return read(known).map(this::requireInactive).flatMap(table -> activate(permit, table, table));
        });
    }

    private TableState requireInactive(Permit<ReadTable> permit) {
        TableState table = permit.table();
        if (table.status() == TableStatus.ACTIVE) {
            throw CatalogException.invalid("The table is already registered as "
                    + Text.quote(RollForward.nameIn(permit.scope(), table.name())) + ".");
        }
        // A purge skips exactly the tables with such evidence, so it cannot be deleting a table that passes this check.
        if (table.status() == TableStatus.PURGING && laterUse.evidence(table).isEmpty()) {
            throw CatalogException.invalid("The table is being purged, and some of its files may be gone already.");
        }
        return table;
    }

    /** Reconstructs the staging table for a table that has no row. */
    private TableState unknown(Permit<Recover> recovery, Permit<RegisterRecoveredTable> permit, Unregistered found) {
        if (store.isOccupied(recovery, found.location().parent())) {
            throw RecoveryStore.occupied(found.location().parent());
        }
        ManagedContract contract = rollForward
                .published(found.tableId(), found.location(), found.latestVersion(), -1)
                .contract(found.tableId());
        return TableState.staged(
                found.tableId(),
                permit.action().name(),
                TableStorage.managed(found.location(), contract),
                permit.stamp(clock));
    }

    private Optional<Registered> activate(
            Permit<RegisterRecoveredTable> permit, @Nullable TableState row, TableState table) {
        Divergence divergence = rollForward.divergence(table);
        Stamp now = permit.stamp(clock);
        TableState after = rollForward
                .rolledForward(table, divergence, now)
                .renamed(permit.action().name(), now);
        TableName name = RollForward.nameIn(permit.scope(), after.name());
        if (!permit.action().dryRun()) {
            // On local disk Spark cannot commit to a table that lacks this folder.
            stores.open(table).createFolder(TableLayout.stagingFolder(table.location()));
            if (!store.register(permit, row, after, divergence.keptVersion())) {
                return Optional.empty();
            }
            LOG.infof(
                    "Registered table %s as %s at version %d.",
                    table.id(), Text.quote(name), after.log().latest().version());
        }
        return Optional.of(registered(after, name, divergence.discarded()));
    }

    private static Registered registered(TableState table, TableName name, List<StagedCommit> discarded) {
        return new Registered(
                table.id(), name, table.location(), table.log().latest().version(), discarded);
    }

    private Optional<Unregistered> listed(UUID tableId, Location location, @Nullable TableStatus status) {
        return new PublishedFiles(stores.openTable(location, tableId))
                .latestFrom(0).stream()
                        .mapToObj(latest -> new Unregistered(tableId, location, latest, status))
                        .findFirst();
    }

    /** A damaged log is listed, and its registration then reports the damage. */
    private boolean wasReleased(Unregistered found) {
        return CatalogException.unless(
                        kind -> kind != ErrorKind.UNAVAILABLE,
                        () -> !LogFollower.open(stores.openTable(found.location(), found.tableId()))
                                .isCatalogManaged())
                .orElse(false);
    }

    private Stream<Location> tableFolders(Location root) {
        Location area = TableLayout.managedArea(root);
        return stores.open(area).folders(area);
    }

    private Optional<Permit<ReadTable>> read(Target table) {
        return gate.admitSystem(new ReadTable(table));
    }
}
