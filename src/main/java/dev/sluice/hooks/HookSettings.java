package dev.sluice.hooks;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "sluice.hooks")
public interface HookSettings {
    Optional<List<String>> allowedHosts();

    /** Pairs of {@code catalog:SLUICE_HOOK_X}, where the catalog is a name, an id or {@code *}. */
    Optional<List<String>> secrets();

    /** How long all the pre hooks of one event may take together. */
    @WithDefault("PT30S")
    Duration preTimeout();

    @WithDefault("P7D")
    Duration runRetention();
}
