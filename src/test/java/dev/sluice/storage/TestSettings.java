package dev.sluice.storage;

import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.Location;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The settings of stores, for beans that are wired by hand. */
public final class TestSettings {
    public static final Location DEFAULT_ROOT = Location.parse("s3://lake/warehouse");
    public static final CoveringIdentities UNCOVERED = location -> Optional.empty();

    private TestSettings() {}

    public static <T> T read(Class<T> mapping, Map<String, String> settings) {
        return new SmallRyeConfigBuilder()
                .withMapping(mapping)
                .withDefaultValues(settings)
                .build()
                .getConfigMapping(mapping);
    }

    /** The settings of one store, from alternating names and values. */
    public static Map<String, String> store(String name, String... settings) {
        Map<String, String> named = new HashMap<>();
        for (int at = 0; at < settings.length; at += 2) {
            named.put("sluice.stores." + name + "." + settings[at], settings[at + 1]);
        }
        return named;
    }

    public static CoveringIdentities coveredBy(CloudIdentity identity) {
        return location -> Optional.of(new CoveringIdentities.Cover("cover", identity));
    }
}
