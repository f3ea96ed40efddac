package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.LogFile;
import dev.sluice.model.Location;
import dev.sluice.model.LogPoint;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a release changes in the log besides its own commit, after a {@link LateWrite}. It is part of a {@link Handover}, so the
 * names of its components must not change.
 *
 * @param write the name of its {@link SavedWrite}
 * @param lastSound no checkpoint up to this version is outdated, and the log can be read from there
 * @param adoption the actions of the commit to put back, for {@link Fate#REPLACED}
 */
record LogRepair(
        long version,
        String write,
        long lastSound,
        @Nullable LogPoint seal,
        Fate fate,
        List<ObjectNode> adoption) {
    /** What becomes of the late write's commit. */
    enum Fate {
        /** In an object store the {@link NextCommit} repeats it. */
        KEPT,
        /** By the adoption's. */
        REPLACED,
        /** It stays, and a {@link Reversal} follows it. */
        REVERSED,
        /** It is stranded, so no version depends on it. */
        DELETED
    }

    LogRepair(LateWrite late, Fate fate, List<ObjectNode> adoption) {
        this(late.version(), late.saved().name(), late.lastSound(), late.seal().orElse(null), fate, adoption);
    }

    boolean leavesWriteInLog() {
        return fate == Fate.KEPT || fate == Fate.REVERSED;
    }

    /** Safe to repeat. A job that has overwritten the write meanwhile keeps its commit, for the next release. */
    void applyTo(ObjectStore store) {
        SavedWrite saved = new SavedWrite(store, version, write);
        store.delete(TableLayout.lastCheckpoint(store.root()));
        try (Stream<LogFile> files = LogFile.published(store)) {
            files.filter(this::isOutdated)
                    .forEach(file -> store.delete(file.entry().location()));
        }
        Location commit = TableLayout.publishedCommit(store.root(), version);
        if (fate == Fate.KEPT && AdoptedVersion.canBeOverwritten(store.root())) {
            NextCommit.repeat(saved);
        } else if (fate == Fate.REVERSED) {
            NextCommit.undo(saved);
        } else if (fate == Fate.REPLACED && saved.isInLog()) {
            store.put(commit, HandoverCommit.contentOf(adoption));
        } else if (fate == Fate.DELETED && saved.isInLog()) {
            store.delete(commit);
        }
    }

    /** Each summary was made with the write or without it, and none says which. Past a stranded write, the log rests on them. */
    private boolean isOutdated(LogFile file) {
        return !file.isCommit()
                && (fate == Fate.DELETED
                        ? file.version() == version
                        : file.isCompacted() || file.version() > lastSound);
    }
}
