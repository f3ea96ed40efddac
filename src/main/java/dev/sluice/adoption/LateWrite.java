package dev.sluice.adoption;

import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogFile;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A write by path that has overwritten an adoption's commit. Its writer was told that it succeeded.
 *
 * @param lastSound no checkpoint up to this version is outdated
 * @param latestPublished where the log ended when the write was found
 * @param isStranded whether the log was cleaned up past it, so that no reader gets to the table's latest version through it
 */
record LateWrite(
        ObjectStore store,
        long version,
        ObjectStore.Entry commit,
        long lastSound,
        long latestPublished,
        boolean isStranded) {
    Actions actions() {
        return new Actions(store, commit.location());
    }

    /** Whether its writer has cleaned up the log, up to a checkpoint that has the write. */
    boolean beginsLog() {
        return lastSound == version;
    }

    /** Whether a commit has come since it landed. */
    boolean isOlderThanACommit() {
        // Only a listing's times can be compared with each other: it may give finer ones than a look at one file.
        try (Stream<LogFile> listed = LogFile.published(store)) {
            Map<Boolean, Long> latestTimes = listed.filter(file -> file.isCommit() && file.version() >= version)
                    .collect(Collectors.toMap(
                            file -> file.version() == version,
                            file -> file.entry().modifiedAt(),
                            Math::max));
            return latestTimes.getOrDefault(false, 0L) > latestTimes.getOrDefault(true, Long.MAX_VALUE);
        }
    }

    boolean isBehindCheckpoint() {
        try (Stream<LogFile> listed = LogFile.published(store)) {
            return listed.anyMatch(file -> file.isCheckpoint() && file.version() > version);
        }
    }

    boolean isSealed() {
        return new AdoptedVersion(version + 1).isIntact(store);
    }

    /** If it is not, a release has dealt with it already, or the folder now holds another table. */
    boolean isFollowedByRelease() {
        PublishedFiles files = new PublishedFiles(store);
        return LongStream.rangeClosed(version + 1, latestPublished)
                .anyMatch(later -> files.operation(later).equals(CommitFile.RELEASE));
    }

    /** Reads the rest of the published log, commit by commit. */
    LogFollower readToEnd(LogFollower log) {
        log.readPublished();
        if (log.version() < latestPublished) {
            throw CatalogException.invalid("The Delta log at " + Text.quote(store.root()) + " lacks version "
                    + (log.version() + 1) + ", so it cannot be read from version " + version + " on.");
        }
        return log;
    }
}
