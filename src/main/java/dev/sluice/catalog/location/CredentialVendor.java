package dev.sluice.catalog.location;

import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;

/** The port that makes temporary storage credentials. */
public interface CredentialVendor {
    /** A credential that allows this access and nothing else. */
    StorageCredential vend(StorageAccess access);

    /** Fails if no credential could be made for the location. */
    default void requireVendable(Location location) {}
}
