package dev.sluice.identity;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

@ConfigMapping(prefix = "sluice.audit")
public interface AuditSettings {
    /** Whether allowed reads are logged too. */
    @WithDefault("false")
    boolean reads();
}
