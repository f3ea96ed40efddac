package dev.sluice.storage.s3;

import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.storage.TestSettings;
import dev.sluice.storage.cloud.CloudKind;
import dev.sluice.storage.cloud.Router;
import java.time.Clock;
import java.util.Map;

/** The S3 beans, wired by hand. */
public final class TestStores {
    private TestStores() {}

    public static CloudKind<?> kind(Map<String, String> settings) {
        return new S3Kind(router(settings), Clock.systemUTC());
    }

    static Router<ConfiguredS3> router(Map<String, String> settings) {
        return router(settings, TestSettings.UNCOVERED);
    }

    static Router<ConfiguredS3> router(Map<String, String> settings, CoveringIdentities covers) {
        return new Router<>(
                ConfiguredS3.all(TestSettings.read(S3Settings.class, settings)), TestSettings.DEFAULT_ROOT, covers);
    }
}
