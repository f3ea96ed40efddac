package dev.sluice.storage.local;

import dev.sluice.catalog.location.StorageAccess;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoreKind;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;

/** The store of {@code file://} locations. */
@Singleton
public final class LocalDisk implements StoreKind {
    private final Clock clock;

    public LocalDisk() {
        this(Clock.systemUTC());
    }

    @Inject
    LocalDisk(Clock clock) {
        this.clock = clock;
    }

    @Override
    public String scheme() {
        return "file";
    }

    @Override
    public ObjectStore open(Location root) {
        return new LocalStore(root);
    }

    @Override
    public void requireVendable(Location location) {}

    @Override
    public List<StorageCredential> vend(List<StorageAccess> accesses) {
        return accesses.stream()
                .map(access -> StorageCredential.withoutSecrets(access.location(), access.operation(), clock.instant()))
                .toList();
    }
}
