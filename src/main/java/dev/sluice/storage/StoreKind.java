package dev.sluice.storage;

import dev.sluice.model.Location;
import java.util.Optional;

/** One kind of store that the server can itself read and write. Every CDI bean of this type is used. */
public interface StoreKind {
    /** As in {@link Location#scheme}. */
    String scheme();

    /** Called for every commit, so it must be cheap. */
    ObjectStore open(Location root);

    /** For a folder that a user chose. It must get none of the access that the server has for its own tables. */
    default ObjectStore openExternal(Location root) {
        return open(root);
    }

    /** The reason, if this replica's settings do not let it reach the location. */
    default Optional<String> missingSetting(Location location) {
        return Optional.empty();
    }
}
