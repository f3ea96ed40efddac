package dev.sluice.adoption;

import dev.sluice.access.Permit;
import java.util.List;
import java.util.UUID;

/** The port to the tasks that watch a table's adoptions. Each has its version as its subscriber, and dead ones count. */
public interface WatchedVersions {
    String TASK_KIND = "adoption-watch";

    List<Long> of(UUID tableId);

    /** Does nothing if the table is no longer as the permit saw it. */
    void stopWatching(Permit<?> permit, long version);
}
