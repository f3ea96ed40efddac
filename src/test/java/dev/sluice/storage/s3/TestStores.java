package dev.sluice.storage.s3;

import dev.sluice.catalog.location.CoveringRoles;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;

/** The S3 beans, wired by hand. */
final class TestStores {
    static final Location DEFAULT_ROOT = Location.parse("s3://lake/warehouse");

    private TestStores() {}

    static Router router(Map<String, String> settings) {
        return router(settings, location -> Optional.empty());
    }

    static Router router(Map<String, String> settings, CoveringRoles covers) {
        return new Router(
                new SmallRyeConfigBuilder()
                        .withMapping(S3Settings.class)
                        .withDefaultValues(settings)
                        .build()
                        .getConfigMapping(S3Settings.class),
                DEFAULT_ROOT,
                covers);
    }

    static ObjectStore open(Router router, Location root) {
        return new S3Kind(router, new Sessions(Clock.systemUTC())).open(root);
    }
}
