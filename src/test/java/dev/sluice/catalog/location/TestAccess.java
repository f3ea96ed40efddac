package dev.sluice.catalog.location;

import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.storage.StoreKind;
import java.util.List;

/** Makes the accesses that, in a server, only a permit gives. */
public final class TestAccess {
    private TestAccess() {}

    public static StorageAccess of(String caller, Location location, StorageOperation operation, boolean serverChosen) {
        return new StorageAccess(caller, location, operation, serverChosen);
    }

    /** For a path that a user chose. */
    public static StorageCredential vend(StoreKind kind, String caller, Location location, StorageOperation operation) {
        return kind.vend(List.of(of(caller, location, operation, false))).get(0);
    }
}
