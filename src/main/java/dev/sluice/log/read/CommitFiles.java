package dev.sluice.log.read;

import dev.sluice.model.LogState;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;

/** The commit files of one table, read as JSON trees so that unknown fields and long numbers survive. */
public record CommitFiles(ObjectStore store, LogState log) {
    /** A ratified version: from its staged file while it is unpublished, and from the published log after that. */
    public Actions version(long version) {
        return log.unpublishedAt(version).map(this::staged).orElseGet(() -> published(version));
    }

    /** A staged file, ratified or not. */
    public Actions staged(StagedCommit commit) {
        return staged(commit.fileName());
    }

    public Actions staged(String fileName) {
        return new Actions(store, TableLayout.stagingFolder(store.root()).child(fileName));
    }

    public Actions published(long version) {
        return Actions.published(store, version);
    }
}
