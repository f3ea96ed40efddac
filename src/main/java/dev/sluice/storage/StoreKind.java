package dev.sluice.storage;

import dev.sluice.catalog.location.StorageAccess;
import dev.sluice.model.IcebergConfig;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import java.util.List;
import java.util.Optional;

/**
 * One kind of store: the server's own reading and writing there, and the credentials that it vends for it. Every CDI bean of
 * this type is used.
 */
public interface StoreKind {
    /** As in {@link Location#scheme}. */
    String scheme();

    /** False leaves a location of this scheme to another kind, if there is one. */
    default boolean serves(Location location) {
        return true;
    }

    /** For a folder that the server or its operator chose. Called for every commit, so it must be cheap. */
    ObjectStore open(Location root);

    /** For a folder that the server laid out for a managed table, as the table's record shows. */
    default ObjectStore openManaged(Location root) {
        return open(root);
    }

    /** For a folder that a user chose. It must get none of the access that the server has for its own tables. */
    default ObjectStore openExternal(Location root) {
        return open(root);
    }

    /** The reason, if this replica's settings do not let it reach the location. */
    default Optional<String> missingSetting(Location location) {
        return Optional.empty();
    }

    /** Fails if no managed table can be created at the location for want of a credential. It must not call the store. */
    default void requireVendable(Location location) {
        throw StoreVendor.notVended(location);
    }

    /**
     * A credential for each access, which allows that and nothing else. The accesses are one caller's and of one operation, and
     * may share their secrets. A credential with an empty configuration tells the engine to use its own access.
     */
    default List<StorageCredential> vend(List<StorageAccess> accesses) {
        throw StoreVendor.notVended(accesses.get(0).location());
    }

    /** Translates a credential of {@link #vend} that holds secrets. Nothing if Iceberg's clients cannot use it. */
    default Optional<IcebergConfig> icebergConfig(StorageCredential credential) {
        return Optional.empty();
    }

    /** Fails if an external location at the URL needs a storage credential and has none, or the reverse. */
    default void checkExternalLocation(Location url, boolean hasCredential) {}

    /** Whether the server's own identity would serve any part of the folder, if no external location covered it. */
    default boolean hasOwnIdentityIn(Location folder) {
        return false;
    }

    /**
     * For the check of a store: opens a folder with nothing but the secrets of a vended credential, as an engine would. The
     * folder may be one that the credential should not reach. A refusal must have {@link AccessDenied} as its cause.
     */
    default Optional<ObjectStore> openWith(StorageCredential credential, Location root) {
        return Optional.empty();
    }

    /** For the check of a store: what to grant or to set when the store refuses this, in the store's own terms. */
    default Optional<String> remedy(StorePermission permission) {
        return Optional.empty();
    }
}
