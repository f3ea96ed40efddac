package dev.sluice.export;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

@ConfigMapping(prefix = "sluice.exports")
public interface ExportSettings {
    /** The folders under which callers may place exports, and hooks may write. */
    Optional<List<String>> roots();

    /** How far back an exported Delta log reaches. */
    @WithDefault("P30D")
    Duration logRetention();

    /** How often all of a symlink export's manifests are compared with its table. */
    @WithDefault("PT1H")
    Duration checkInterval();

    /** A symlink export with at most this many partitions is listed at each commit, to find lost manifests. */
    @WithDefault("100")
    int listedPartitions();
}
