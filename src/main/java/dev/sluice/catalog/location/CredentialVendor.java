package dev.sluice.catalog.location;

import dev.sluice.access.Permit;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;

/** The port that makes temporary storage credentials. */
public interface CredentialVendor {
    /** A credential for the permit's principal that allows the operation under the location, and nothing else. */
    StorageCredential vend(Permit<?> permit, Location location, StorageOperation operation);

    /** Fails if no credential could be made for the location, so that it is not reserved in vain. */
    default void requireVendable(Location location) {}
}
