package dev.sluice.catalog.location;

import dev.sluice.model.IcebergConfig;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import java.util.List;
import java.util.Optional;

/** The port that makes temporary storage credentials. */
public interface CredentialVendor {
    /** A credential that allows this access and nothing else. */
    StorageCredential vend(StorageAccess access);

    /** Fails if no credential could be made for the location. */
    default void requireVendable(Location location) {}

    /** A credential for each access, which are one caller's and of one operation. They have the same keys where a store can do that. */
    default List<StorageCredential> vendTogether(List<StorageAccess> accesses) {
        return accesses.stream().map(this::vend).toList();
    }

    /** Nothing if the credential holds no secret. */
    default Optional<IcebergConfig> icebergConfig(StorageCredential credential) {
        return Optional.empty();
    }

    /** Fails if an external location at the URL needs a storage credential and has none, or the reverse. */
    default void checkExternalLocation(Location url, boolean hasCredential) {}

    /** Whether the server's own identity would serve any part of the folder, if no external location covered it. */
    default boolean hasOwnIdentityIn(Location folder) {
        return false;
    }
}
