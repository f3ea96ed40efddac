package dev.sluice.catalog.location;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.VendPathCredential;
import dev.sluice.access.DeltaAction.VendStagingCredential;
import dev.sluice.access.DeltaAction.VendTableCredential;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.access.Target.StoragePath;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.util.UUID;

/** Decides which location a caller gets a credential for. */
@Singleton
public final class Credentials {
    private final Gate gate;
    private final DeltaBackend backend;
    private final ManagedStorage managedStorage;
    private final CredentialVendor vendor;
    private final Limits limits;

    Credentials(
            Gate gate, DeltaBackend backend, ManagedStorage managedStorage, CredentialVendor vendor, Limits limits) {
        this.gate = gate;
        this.backend = backend;
        this.managedStorage = managedStorage;
        this.vendor = vendor;
        this.limits = limits;
    }

    public StorageCredential forTable(Caller caller, Target table, StorageOperation operation) {
        Permit<VendTableCredential> permit = gate.admit(caller, new VendTableCredential(table, operation));
        return vendor.vend(permit, permit.table().location(), operation);
    }

    public StorageCredential forStaging(Caller caller, UUID tableId) {
        Permit<VendStagingCredential> permit =
                gate.admit(caller, new VendStagingCredential(new TableId(tableId, TableStatus.STAGED)));
        return vendor.vend(permit, permit.table().location(), StorageOperation.READ_WRITE);
    }

    /** A path inside a table falls under that table's privileges. One above a table would bypass them, so nobody gets it. */
    public StorageCredential forPath(Caller caller, Location location, StorageOperation operation) {
        limits.check(location);
        Permit<VendPathCredential> permit =
                gate.admit(caller, new VendPathCredential(new StoragePath(location), operation));
        if (permit.scope().table() == null) {
            managedStorage.requireOutsideDefaultRoot(location);
            if (backend.isOccupied(permit, location)) {
                throw CatalogException.invalid(
                        "The location " + Text.quote(location)
                                + " holds a table or managed storage. Ask for a narrower path, or for the table's own credentials.");
            }
        }
        return vendor.vend(permit, location, operation);
    }
}
