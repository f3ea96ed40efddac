package dev.sluice.storage;

import dev.sluice.model.Location;

/** One kind of store that the server can itself read and write. Every CDI bean of this type is used. */
public interface StoreKind {
    /** As in {@link Location#scheme}. */
    String scheme();

    /** Called for every commit, so it must be cheap. */
    ObjectStore open(Location root);
}
