package dev.sluice.catalog.location;

import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;

/**
 * What a credential is to allow. Only {@link Credentials} makes one, from the permit for that location, so no other class can
 * obtain a credential for a location of its own choice.
 */
public final class StorageAccess {
    private final String principal;
    private final Location location;
    private final StorageOperation operation;
    private final boolean serverChosen;

    StorageAccess(String principal, Location location, StorageOperation operation, boolean serverChosen) {
        this.principal = principal;
        this.location = location;
        this.operation = operation;
        this.serverChosen = serverChosen;
    }

    public String principal() {
        return principal;
    }

    public Location location() {
        return location;
    }

    public StorageOperation operation() {
        return operation;
    }

    /** Whether this is in a table's folder that the server laid out, so that no other table's path starts with the same text. */
    public boolean isServerChosen() {
        return serverChosen;
    }
}
