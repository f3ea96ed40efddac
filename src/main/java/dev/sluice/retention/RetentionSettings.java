package dev.sluice.retention;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "sluice")
public interface RetentionSettings {
    /** How long a dropped managed table can be restored. */
    @WithDefault("P7D")
    Duration dropRetention();

    /** How long a staging table waits to be created. */
    @WithDefault("P7D")
    Duration stagingRetention();
}
