package dev.sluice.adoption;

import dev.sluice.adoption.LogRepair.Fate;
import dev.sluice.log.read.LogFollower;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a release is to do with a {@link LateWrite}, as the {@link Settler} has decided.
 *
 * @param log as it reads after the repair
 * @param needsCopy whether the owner may have to compare the table with the write
 */
record Settlement(
        SavedWrite saved,
        EarlierWrites earlier,
        LogRepair repair,
        LogFollower log,
        boolean needsCopy,
        List<String> warnings) {
    /** This can take long and only adds files, so it comes before the handover closes the table. */
    void copyFiles() {
        if (needsCopy) {
            saved.save();
        }
        earlier.all().forEach(SavedWrite::save);
        // Also for a write that is set aside, since a RESTORE needs its files to run again.
        if (repair.fate() != Fate.DELETED) {
            saved.putBack();
            earlier.all().forEach(SavedWrite::putBack);
        }
    }

    /** Where to find the rows of any job that the write has overwritten in its turn. */
    List<String> warningsOfOtherJobs() {
        FileCopies spares = SpareCopies.of(saved.store(), saved.version());
        return Stream.concat(
                        earlier.warnings().stream(),
                        spares.isEmpty() ? Stream.empty() : Stream.of(Warnings.leftCopies(spares.folder())))
                .toList();
    }
}
