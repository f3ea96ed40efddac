package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.LogFile;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a release changes in the log besides its own commit, after a {@link LateWrite}. It is part of a {@link Handover}, so the
 * names of its components must not change.
 *
 * @param lastSound no checkpoint up to this version is outdated, and the log can be read from there
 * @param adoption the actions of the commit to put back, for {@link Fate#REPLACED}
 */
record LogRepair(long version, long lastSound, Fate fate, List<ObjectNode> adoption) {
    /** What becomes of the late write's commit. */
    enum Fate {
        KEPT,
        /** By the adoption's. */
        REPLACED,
        /** It stays, and a {@link Reversal} follows it. */
        REVERSED,
        /** It is stranded, so no version depends on it. */
        DELETED
    }

    LogRepair(LateWrite late, Fate fate, List<ObjectNode> adoption) {
        this(late.version(), late.lastSound(), fate, adoption);
    }

    boolean leavesWriteInLog() {
        return fate == Fate.KEPT || fate == Fate.REVERSED;
    }

    /** Safe to repeat. */
    void applyTo(ObjectStore store) {
        store.delete(TableLayout.lastCheckpoint(store.root()));
        try (Stream<LogFile> files = LogFile.published(store)) {
            files.filter(this::isOutdated)
                    .forEach(file -> store.delete(file.entry().location()));
        }
        if (fate == Fate.REVERSED) {
            Reversal.writeIntoSeal(store, version);
        } else if (fate == Fate.REPLACED && !new AdoptedVersion(version).isIntact(store)) {
            store.put(TableLayout.publishedCommit(store.root(), version), HandoverCommit.contentOf(adoption));
        }
    }

    /** Each summary was made with the write or without it, and none says which. Past a stranded write, the log rests on them. */
    private boolean isOutdated(LogFile file) {
        return fate == Fate.DELETED
                ? file.version() == version
                : file.isCompacted() || (file.version() > lastSound && !file.isCommit());
    }
}
