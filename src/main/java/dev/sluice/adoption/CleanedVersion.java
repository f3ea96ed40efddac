package dev.sluice.adoption;

import dev.sluice.log.read.PublishedFiles;
import dev.sluice.storage.ObjectStore;
import java.util.List;
import java.util.Optional;

/**
 * An adoption's version that a clean-up by path has deleted, perhaps with a late write in it. Only copies are left of that write.
 *
 * @param saved empty if the server never saw a write there
 */
record CleanedVersion(ObjectStore store, long number, List<SavedWrite> saved) {
    /** Nothing while the log has the version, or if there is no copy to tell of. */
    static Optional<CleanedVersion> find(ObjectStore store, long number) {
        if (new PublishedFiles(store).has(number)) {
            return Optional.empty();
        }
        List<SavedWrite> saved = SavedWrite.find(store, number);
        return saved.isEmpty() && SpareCopies.of(store, number).isEmpty()
                ? Optional.empty()
                : Optional.of(new CleanedVersion(store, number, saved));
    }

    /** A checkpoint may have the write. Returns a warning if a live file is missing and has no copy. */
    Optional<String> putFilesBack(boolean dryRun) {
        MissingFiles missing = MissingFiles.inLatest(Inventory.of(store, number));
        if (!dryRun) {
            missing.putBack();
        }
        return missing.lost().map(Warnings::removeByPath);
    }

    List<String> warnings() {
        return saved.isEmpty()
                ? List.of(Warnings.unseen(number, SpareCopies.of(store, number).folder()))
                : saved.stream().map(Warnings::stranded).toList();
    }
}
