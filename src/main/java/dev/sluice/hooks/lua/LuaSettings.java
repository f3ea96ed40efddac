package dev.sluice.hooks.lua;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "sluice.hooks.lua")
public interface LuaSettings {
    /** The most worker processes that one replica runs. */
    @WithDefault("4")
    int workers();

    /** How much one script may allocate. */
    @WithDefault("64")
    int memoryMib();

    /** How long a request waits for a free worker. */
    @WithDefault("PT5S")
    Duration workerWait();
}
