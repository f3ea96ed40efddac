package dev.sluice.catalog.location;

import dev.sluice.access.Permit;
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

    StorageAccess(Permit<?> permit, Location location, StorageOperation operation) {
        this.principal = permit.scope().principal().name();
        this.location = location;
        this.operation = operation;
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
}
