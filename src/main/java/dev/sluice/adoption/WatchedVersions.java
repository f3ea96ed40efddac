package dev.sluice.adoption;

import java.util.List;
import java.util.UUID;

/** The port to the tasks that watch a table's adoptions. Each has its version as its subscriber, and dead ones count. */
public interface WatchedVersions {
    String TASK_KIND = "adoption-watch";

    List<Long> of(UUID tableId);

    void stopWatching(UUID tableId, long version);
}
