package dev.sluice.model;

import org.jspecify.annotations.Nullable;

/** What an update does to a table, with the commit that it ratifies, if any. */
public record TableChange(
        TableState before, TableState after, @Nullable StagedCommit commit) {
    /** False if nothing changes, or only the watermark of published versions. */
    public boolean isRevision() {
        return after.revision() != before.revision();
    }

    public boolean changesMetadata() {
        return !after.metadata().equals(before.metadata());
    }
}
