package dev.sluice.mirror;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "sluice.log-reading")
public interface MirrorSettings {
    /** A server that cannot reach the storage to verify commits cannot read logs either. */
    @WithDefault("${sluice.commits.verify:true}")
    boolean enabled();

    /** How long after one look at an external table's log the next is due. */
    @WithDefault("PT5M")
    Duration interval();
}
