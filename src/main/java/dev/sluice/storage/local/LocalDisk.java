package dev.sluice.storage.local;

import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoreKind;
import jakarta.inject.Singleton;

/** The store of {@code file://} locations. */
@Singleton
public final class LocalDisk implements StoreKind {
    @Override
    public String scheme() {
        return "file";
    }

    @Override
    public ObjectStore open(Location root) {
        return new LocalStore(root);
    }
}
