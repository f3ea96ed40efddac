package dev.sluice.export;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.VendTableCredential;
import dev.sluice.access.ExportAction;
import dev.sluice.access.ExportAction.CreateExport;
import dev.sluice.access.ExportAction.DeleteExport;
import dev.sluice.access.ExportAction.ReadExports;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.catalog.Redaction;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.location.Credentials;
import dev.sluice.catalog.location.ManagedStorage;
import dev.sluice.catalog.table.ManagedFolders;
import dev.sluice.catalog.upgrade.Upgrades;
import dev.sluice.export.source.Sources;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.tasks.TaskQueue;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Creates, shows and removes exports. Their files are written and deleted by {@link ExportHandler} alone. */
@Singleton
public record Exports(
        Gate gate,
        ExportStore store,
        ExportHandler handler,
        ExportRoots roots,
        ExportAccess access,
        Sources sources,
        ManagedStorage managedStorage,
        ManagedFolders folders,
        Credentials credentials,
        Upgrades upgrades,
        TaskQueue queue,
        Limits limits,
        Clock clock) {
    /** Limited because every commit queues a task for each export. */
    private static final int MAX_PER_TABLE = 100;

    private static final Duration REMOVAL_POLL = Duration.ofMillis(100);
    private static final int REMOVAL_POLLS = 50;

    /** Idempotent. Repeating the request retries a failing export, and has a symlink export's manifests checked. */
    public ExportStatus create(Caller caller, Target table, Name name, ExportRequest request) {
        return create(caller, table, name, request, true);
    }

    /** Like {@link #create}, but checks no manifests: a hook may call this at every commit, and a check is costly. */
    ExportStatus ensure(Caller caller, Target table, Name name, ExportRequest request) {
        return create(caller, table, name, request, false);
    }

    private ExportStatus create(Caller caller, Target table, Name name, ExportRequest request, boolean check) {
        return SwapRetry.untilSwapped(() -> {
            Permit<CreateExport> permit = gate.admit(caller, new CreateExport(table));
            requireManaged(permit.table());
            if (request.format() == ExportFormat.ICEBERG) {
                upgrades.require(Upgrades.RELEASE_0_2, "The export format iceberg");
            }
            Export.Plan plan = request.planFor(() -> home(permit));
            if (!plan.beside()) {
                access.require(caller, plan.location(), StorageOperation.READ_WRITE);
            }
            return find(permit, name.text())
                    .map(existing -> repeat(existing, plan, check))
                    .or(() -> insert(permit, name, plan));
        });
    }

    public List<ExportStatus> list(Caller caller, Target table) {
        Permit<ReadExports> permit = gate.admit(caller, new ReadExports(table));
        return store.list(permit).stream()
                .map(status -> redacted(permit, status))
                .toList();
    }

    public ExportStatus get(Caller caller, Target table, String name) {
        Permit<ReadExports> permit = gate.admit(caller, new ReadExports(table));
        return redacted(permit, find(permit, name).orElseThrow(() -> missing(name)));
    }

    /** Read access to an export and to the table's files, for whoever may read the table. */
    public List<StorageCredential> credentials(Caller caller, Target table, String name) {
        Permit<VendTableCredential> permit = gate.admit(caller, new VendTableCredential(table, StorageOperation.READ));
        Export export =
                get(caller, Target.TableId.active(permit.table().id()), name).export();
        if (export.removing()) {
            throw missing(name);
        }
        Location location = export.plan().location();
        boolean isInOwnFolder = export.plan().beside() && !permit.table().isAdopted();
        return credentials.forExport(permit, isInOwnFolder ? TableLayout.ownedFolder(permit.table()) : location);
    }

    /** Waits a few seconds for the removal. Returns the export if it is still being removed in the background. */
    public Optional<ExportStatus> delete(Caller caller, Target table, String name) {
        Permit<DeleteExport> permit = gate.admit(caller, new DeleteExport(table));
        UUID id = find(permit, name).orElseThrow(() -> missing(name)).export().id();
        store.beginRemoval(permit, id, ExportHandler.wakeUp(id));
        Optional<ExportStatus> remaining;
        int polls = 0;
        do {
            LockSupport.parkNanos(REMOVAL_POLL.toNanos());
            remaining = find(permit, name).filter(status -> status.export().id().equals(id));
        } while (remaining.isPresent() && ++polls < REMOVAL_POLLS);
        return remaining;
    }

    /** The folder above an adopted table is not its own, so its export goes where a new table with its id would have one. */
    private Location home(Permit<CreateExport> permit) {
        TableState table = permit.table();
        if (!table.isAdopted()) {
            return table.location();
        }
        Location home = Objects.requireNonNull(
                managedStorage.allocate(permit, table.id()).location());
        folders.prepare(home);
        return home;
    }

    private Optional<ExportStatus> insert(Permit<CreateExport> permit, Name name, Export.Plan plan) {
        TableState table = permit.table();
        if (table.log().exports().size() >= MAX_PER_TABLE) {
            throw CatalogException.invalid("A table can have at most " + MAX_PER_TABLE + " exports. Delete one first.");
        }
        limits.check(plan.location());
        requireEmpty(plan);
        long latest = table.log().latest().version();
        Long pin = plan.pinnedVersion();
        if (pin != null) {
            sources.of(table).requireReadable(pin);
        }
        Export export = new Export(
                UUID.randomUUID(),
                table.id(),
                name,
                plan,
                permit.stamp(clock),
                Cursor.startingAt(pin == null ? latest : pin),
                false,
                0);
        return store.insert(permit, export, ExportHandler.wakeUp(export.id()))
                ? Optional.of(new ExportStatus(export, latest))
                : Optional.empty();
    }

    /** Removing an export may delete its whole location, so the location must start empty. */
    private void requireEmpty(Export.Plan plan) {
        ObjectStore target = roots.open(plan);
        if (plan.beside()) {
            return;
        }
        target.requireUsable(plan.location());
        try (Stream<ObjectStore.Entry> files = target.walk(plan.location())) {
            if (target.stat(plan.location()).isPresent() || files.findAny().isPresent()) {
                throw CatalogException.invalid(
                        "The location " + Text.quote(plan.location()) + " is not empty. Choose an unused one.");
            }
        }
    }

    private ExportStatus repeat(ExportStatus existing, Export.Plan plan, boolean check) {
        Export export = existing.export();
        if (export.removing()) {
            throw ErrorKind.ALREADY_EXISTS.error(
                    "The export " + Text.quote(export.name()) + " is still being removed. Try again shortly.");
        }
        if (!export.plan().equals(plan)) {
            throw ErrorKind.ALREADY_EXISTS.error("The export " + Text.quote(export.name())
                    + " exists with another format, location or version. Delete it first.");
        }
        if ((check && handler.exporter(export).requestCheck(export))
                || export.cursor().failure() != null) {
            queue.add(export.tableId(), ExportHandler.wakeUp(export.id()));
        }
        return existing;
    }

    private Optional<ExportStatus> find(Permit<? extends ExportAction> permit, String name) {
        String key = Name.lookupKey(name);
        return store.list(permit).stream()
                .filter(status -> status.export().name().key().equals(key))
                .findFirst();
    }

    private ExportStatus redacted(Permit<ReadExports> permit, ExportStatus status) {
        Export export = status.export();
        return export.cursor().failure() == null
                ? status
                : new ExportStatus(export.redacted(Redaction.of(gate, permit)), status.tableVersion());
    }

    private static void requireManaged(TableState table) {
        if (!table.isManaged()) {
            throw CatalogException.invalid(
                    "Only a managed table can be exported. Read " + Text.quote(table.name()) + " at its own location.");
        }
    }

    private static CatalogException missing(String name) {
        return ErrorKind.NOT_FOUND.error("The table has no export " + Text.quote(name) + ".");
    }
}
