package dev.sluice.tasks;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "sluice.tasks")
public interface TaskSettings {
    /** How often an idle replica looks for due tasks. */
    @WithDefault("PT0.25S")
    Duration pollInterval();

    /** How long the tasks of a replica that has died wait before another takes them over. */
    @WithDefault("PT10S")
    Duration lease();
}
