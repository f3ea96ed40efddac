package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.LogFile;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a release changes in the log besides its own commit, after a {@link LateWrite}. It is part of a {@link Handover}, so the
 * names of its components must not change.
 *
 * @param lastSound no checkpoint up to this version is outdated, and the log can be read from there
 * @param adoption the actions of the commit to put back, if the write is set aside
 * @param isReversed whether it is set aside by a {@link Reversal} instead
 */
record LogRepair(long version, long lastSound, @Nullable List<ObjectNode> adoption, boolean isReversed) {
    boolean setsAside() {
        return adoption != null || isReversed;
    }

    /** Safe to repeat. */
    void applyTo(ObjectStore store) {
        deleteSummaries(store);
        if (isReversed) {
            Reversal.writeIntoSeal(store, version);
        } else if (adoption != null && !new AdoptedVersion(version).isIntact(store)) {
            store.put(TableLayout.publishedCommit(store.root(), version), HandoverCommit.contentOf(adoption));
        }
    }

    /** Each was made with the write or without it, and none says which. */
    private void deleteSummaries(ObjectStore store) {
        store.delete(TableLayout.lastCheckpoint(store.root()));
        try (Stream<LogFile> files = LogFile.published(store)) {
            files.filter(file -> file.isCompacted() || (file.version() > lastSound && !file.isCommit()))
                    .forEach(file -> store.delete(file.entry().location()));
        }
    }
}
