package dev.sluice.adoption;

import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogFile;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.util.Iterator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A write by path that has overwritten an adoption's commit. Its writer was told that it succeeded.
 *
 * @param lastSound no checkpoint up to this version is outdated
 * @param latestPublished where the log ended when the write was found
 */
record LateWrite(ObjectStore store, long version, ObjectStore.Entry commit, long lastSound, long latestPublished) {
    Actions actions() {
        return new Actions(store, commit.location());
    }

    /** Whether its writer has cleaned up the log, up to a checkpoint that has the write. */
    boolean beginsLog() {
        return lastSound == version;
    }

    /** Whether the log was cleaned up past it, so that no reader gets from it to the next version. */
    boolean isStranded() {
        return latestPublished > version && !new PublishedFiles(store).has(version + 1);
    }

    /** Whether a commit has come since it landed, and no older checkpoint hid it from that commit's writer. */
    boolean mayHaveBeenRead() {
        try (Stream<LogFile> listed = LogFile.published(store)) {
            // Only a listing's times can be compared with each other: it may give finer ones than a look at one file.
            long landed = Long.MAX_VALUE;
            boolean isFollowed = false;
            for (Iterator<LogFile> files = listed.iterator(); files.hasNext(); ) {
                LogFile file = files.next();
                long time = file.entry().modifiedAt();
                if (file.version() == version && file.isCommit()) {
                    landed = time;
                } else if (file.version() > version && file.isCheckpoint() && time <= landed) {
                    return false;
                }
                isFollowed |= file.isCommit() && time > landed;
            }
            return isFollowed;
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
