package dev.sluice.storage.s3;

import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoreKind;
import jakarta.inject.Singleton;
import java.util.Optional;

/** The store of {@code s3://} locations. */
@Singleton
final class S3Kind implements StoreKind {
    private final Router router;
    private final Sessions sessions;

    S3Kind(Router router, Sessions sessions) {
        this.router = router;
        this.sessions = sessions;
    }

    @Override
    public String scheme() {
        return "s3";
    }

    @Override
    public ObjectStore open(Location root) {
        return new S3Store(root, new Bucket(root, router.forServer(root), sessions));
    }

    @Override
    public ObjectStore openExternal(Location root) {
        return new S3Store(root, new Bucket(root, router.forExternalTable(root), sessions));
    }

    @Override
    public Optional<String> missingSetting(Location location) {
        return router.missingStore(location);
    }
}
