package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.LogPoint;
import dev.sluice.storage.ObjectStore;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * A write by path that has overwritten an adoption's commit. Its writer was told that it succeeded.
 *
 * @param saved which may not be made yet
 * @param lastSound no checkpoint up to this version is outdated
 * @param tail as it was when the write was found
 */
record LateWrite(SavedWrite saved, long lastSound, LogTail tail, Place place) {
    enum Place {
        IN_LOG,
        /** The log was cleaned up past it, so that no reader gets to the table's latest version through it. */
        STRANDED,
        /** Another late write has taken its version, so it is one of the {@link EarlierWrites}. */
        OVERWRITTEN
    }

    boolean isStranded() {
        return place == Place.STRANDED;
    }

    ObjectStore store() {
        return saved.store();
    }

    long version() {
        return saved.version();
    }

    /** Whether its writer has cleaned up the log, up to a checkpoint that has the write. */
    boolean beginsLog() {
        return lastSound == version() && place != Place.OVERWRITTEN;
    }

    LateWrite precededBy(SavedWrite earlier) {
        return new LateWrite(earlier, lastSound, tail, Place.OVERWRITTEN);
    }

    Optional<LogPoint> seal() {
        JsonNode info = new PublishedFiles(store()).commitInfo(version() + 1);
        return info.path("operation").asText().equals(CommitFile.ADOPT)
                ? Optional.of(new LogPoint(
                        version() + 1, info.path("inCommitTimestamp").asLong()))
                : Optional.empty();
    }

    /** If it is not, the folder now holds another table. */
    boolean isFollowedByRelease() {
        PublishedFiles files = new PublishedFiles(store());
        return LongStream.rangeClosed(version() + 1, tail.latest())
                .anyMatch(later -> files.operation(later).equals(CommitFile.RELEASE));
    }

    /** Stops at the end of the tail. A later commit has not been compared with the write, so the release must lose to it. */
    LogFollower readTail(LogFollower log) {
        return log.readPublishedThrough(tail.latest());
    }
}
