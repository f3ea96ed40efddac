package dev.sluice.catalog.location;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.CreateStaging;
import dev.sluice.access.DeltaAction.VendPathCredential;
import dev.sluice.access.DeltaAction.VendStagingCredential;
import dev.sluice.access.DeltaAction.VendTableCredential;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction.CheckStore;
import dev.sluice.access.Target;
import dev.sluice.access.Target.StoragePath;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.events.EventJournal;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.model.CatalogException;
import dev.sluice.model.IcebergConfig;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Authorizes requests for storage credentials, and decides which location each one covers. */
@Singleton
public record Credentials(
        Gate gate,
        DeltaBackend backend,
        ManagedStorage managedStorage,
        CredentialVendor vendor,
        EventJournal journal,
        Limits limits) {
    public StorageCredential forTable(Caller caller, Target table, StorageOperation operation) {
        return forTable(gate.admit(caller, new VendTableCredential(table, operation)));
    }

    public StorageCredential forTable(Permit<VendTableCredential> permit) {
        return vend(
                permit,
                EventObject.of(permit.scope()),
                permit.table(),
                permit.action().operation());
    }

    /** Read access to the permit's table, and to the folder of one of its exports. */
    public List<StorageCredential> forExport(Permit<VendTableCredential> permit, Location export) {
        Location table = permit.table().location();
        List<StorageCredential> credentials =
                vendor.vendTogether((export.contains(table) ? Stream.of(export) : Stream.of(export, table))
                        .map(location -> access(permit, permit.table(), location, StorageOperation.READ))
                        .toList());
        journal.vended(permit, EventObject.of(permit.scope()), StorageOperation.READ);
        return credentials;
    }

    public Optional<IcebergConfig> icebergConfig(StorageCredential credential) {
        return vendor.icebergConfig(credential);
    }

    /** For the check of a store, which uses the credential itself and shows it to nobody. */
    public StorageCredential forCheck(
            Permit<CheckStore> permit, Location folder, StorageOperation operation, boolean asManagedTable) {
        if (!permit.action().url().contains(folder)) {
            throw new IllegalArgumentException("The permit is not for " + folder);
        }
        return vendor.vend(new StorageAccess(permit.scope().principal().name(), folder, operation, asManagedTable));
    }

    public StorageCredential forStaging(Caller caller, UUID tableId) {
        Permit<VendStagingCredential> permit =
                gate.admit(caller, new VendStagingCredential(new TableId(tableId, TableStatus.STAGED)));
        return vend(permit, EventObject.of(permit.scope()), permit.table(), StorageOperation.READ_WRITE);
    }

    /** Fails if no credential could be made for a new staging table, so that its location is not reserved in vain. */
    public void requireVendable(Location location) {
        vendor.requireVendable(location);
    }

    /** For the staging table that the permit's principal has just created. */
    public StorageCredential forNewStaging(Permit<CreateStaging> permit, TableState staged) {
        if (staged.status() != TableStatus.STAGED
                || !staged.created().by().equals(permit.scope().principal().name())) {
            throw new IllegalArgumentException("The permit is not for the table " + staged.id());
        }
        return vend(permit, EventObject.table(permit.scope(), staged), staged, StorageOperation.READ_WRITE);
    }

    /** A path inside a table falls under that table's privileges. A path above a table would bypass them, and is refused. */
    public StorageCredential forPath(Caller caller, Location location, StorageOperation operation) {
        limits.check(location);
        Permit<VendPathCredential> permit =
                gate.admit(caller, new VendPathCredential(new StoragePath(location), operation));
        if (permit.scope().table() == null) {
            managedStorage.requireOutsideDefaultRoot(location);
            if (backend.isOccupied(permit, location)) {
                throw CatalogException.invalid("The location " + Text.quote(location)
                        + " holds a table, an export or managed storage. Ask for a narrower path, for the table's own credentials,"
                        + " or for an export's at GET /api/sluice/v1/.../tables/{table}/exports/{name}/credentials.");
            }
        }
        return vend(
                permit,
                EventObject.of(permit.action().target(), permit.scope()),
                access(permit, permit.scope().table(), location, operation));
    }

    private StorageCredential vend(Permit<?> permit, EventObject object, TableState table, StorageOperation operation) {
        return vend(permit, object, access(permit, table, table.location(), operation));
    }

    private StorageCredential vend(Permit<?> permit, EventObject object, StorageAccess access) {
        StorageCredential credential = vendor.vend(access);
        journal.vended(permit, object, access.operation());
        return credential;
    }

    private static StorageAccess access(
            Permit<?> permit, @Nullable TableState table, Location location, StorageOperation operation) {
        boolean serverChosen = table != null
                && table.isManaged()
                && !table.isAdopted()
                && TableLayout.ownedFolder(table).contains(location);
        return new StorageAccess(permit.scope().principal().name(), location, operation, serverChosen);
    }
}
