package dev.sluice.adoption;

import dev.sluice.log.read.LogFile;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a release changes in the log besides its own commit, after a {@link LateWrite}. It is part of a {@link Handover}, so the
 * names of its components must not change.
 *
 * @param lastSound no checkpoint up to this version is outdated, and the log can be read from there
 * @param adoption the name of the staged commit to put back, if the write is set aside
 */
record LogRepair(long version, long lastSound, @Nullable String adoption) {
    /** Safe to repeat. */
    void applyTo(ObjectStore store) {
        deleteSummaries(store);
        if (adoption != null) {
            setAside(store, TableLayout.stagingFolder(store.root()).child(adoption));
        }
    }

    /** No reader and no clean-up looks there. */
    static Location folderAside(Location table) {
        return TableLayout.logFolder(table).child("_late_writes");
    }

    /** Each was made with the write or without it, and none says which. */
    private void deleteSummaries(ObjectStore store) {
        store.delete(TableLayout.lastCheckpoint(store.root()));
        try (Stream<LogFile> files = LogFile.published(store)) {
            files.filter(file -> file.isCompacted() || (file.version() > lastSound && !file.isCommit()))
                    .forEach(file -> store.delete(file.entry().location()));
        }
    }

    private void setAside(ObjectStore store, Location staged) {
        Location published = TableLayout.publishedCommit(store.root(), version);
        ObjectStore.Entry late = store.stat(published).orElseThrow();
        if (!AdoptedVersion.isAdoption(store, published)) {
            store.putIfAbsent(
                    folderAside(store.root()).child(TableLayout.padded(version) + "." + late.modifiedAt() + ".json"),
                    contentOf(store, late));
            store.put(published, contentOf(store, store.stat(staged).orElseThrow()));
        }
    }

    private static Content contentOf(ObjectStore store, ObjectStore.Entry file) {
        return new Content(file.size(), () -> store.read(file.location()));
    }
}
