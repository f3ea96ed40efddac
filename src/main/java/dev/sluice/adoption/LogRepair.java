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
 * @param returning the names of the {@link EarlierWrites} that come back
 * @param leftOut those of the others
 * @param lastSound no checkpoint up to this version is outdated
 * @param adoption the actions of the commit to put back, for {@link Fate#REPLACED}
 */
record LogRepair(
        long version,
        String write,
        List<String> returning,
        List<String> leftOut,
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

    LogRepair(LateWrite late, EarlierWrites earlier, long lastSound, Fate fate, List<ObjectNode> adoption) {
        this(
                late.version(),
                late.saved().name(),
                earlier.returning().stream().map(SavedWrite::name).toList(),
                earlier.verdicts().stream()
                        .filter(verdict -> !verdict.returns())
                        .map(verdict -> verdict.write().name())
                        .toList(),
                lastSound,
                late.seal().orElse(null),
                fate,
                adoption);
    }

    boolean leavesWriteInLog() {
        return fate == Fate.KEPT || fate == Fate.REVERSED;
    }

    /** Whether the owner has deleted the copy of a write that the next commit has yet to repeat or undo. */
    boolean lacksCopy(ObjectStore store) {
        return AdoptedVersion.canBeOverwritten(store.root())
                && Stream.concat(returning.stream(), Stream.of(write).filter(any -> leavesWriteInLog()))
                        .map(name -> new SavedWrite(store, version, name))
                        .anyMatch(needed -> !needed.isSaved() && !NextCommit.settles(needed));
    }

    /**
     * Safe to repeat. The write's own fate comes last, so the version counts as overwritten until all is done. It still does, for the
     * next release, if a copy is lacking or if another job has overwritten the write meanwhile.
     */
    void applyTo(ObjectStore store) {
        if (lacksCopy(store)) {
            return;
        }
        SavedWrite saved = new SavedWrite(store, version, write);
        Location commit = TableLayout.publishedCommit(store.root(), version);
        boolean needsRecord = fate != Fate.DELETED && AdoptedVersion.canBeOverwritten(store.root());
        if (needsRecord) {
            returning.forEach(name -> NextCommit.repeat(new SavedWrite(store, version, name)));
            leftOut.forEach(name -> NextCommit.leaveOut(new SavedWrite(store, version, name)));
        }
        store.delete(TableLayout.lastCheckpoint(store.root()));
        try (Stream<LogFile> files = LogFile.published(store)) {
            files.filter(this::isOutdated)
                    .forEach(file -> store.delete(file.entry().location()));
        }
        if (fate == Fate.KEPT && needsRecord) {
            NextCommit.repeat(saved);
        } else if (fate == Fate.REVERSED) {
            NextCommit.undo(saved);
        } else if (fate == Fate.REPLACED) {
            if (needsRecord) {
                NextCommit.leaveOut(saved);
            }
            store.replaceIf(commit, saved::isInLog, HandoverCommit.contentOf(adoption));
        } else if (fate == Fate.DELETED && saved.isInLog()) {
            store.delete(commit);
        }
    }

    /** Each summary was made with the write or without it, and none says which. Past a stranded write, the log rests on them. */
    private boolean isOutdated(LogFile file) {
        if (fate == Fate.DELETED) {
            return !file.isCommit() && file.version() == version;
        }
        return file.isCompacted() ? file.lastVersion() >= version : !file.isCommit() && file.version() > lastSound;
    }
}
