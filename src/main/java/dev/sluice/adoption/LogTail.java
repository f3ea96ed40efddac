package dev.sluice.adoption;

import dev.sluice.log.read.LogFile;
import dev.sluice.storage.ObjectStore;
import java.util.stream.Stream;

/**
 * What one listing shows of the published log after a version.
 *
 * @param hasNewerCommit whether a commit has come since that version's file was written
 * @param hasCheckpoint of that version or a later one
 */
record LogTail(long latest, boolean hasNewerCommit, boolean hasCheckpoint) {
    static LogTail after(ObjectStore store, long version) {
        long latest = version;
        // A listing may give finer times than a look at one file, so both times come from it.
        long ownTime = Long.MAX_VALUE;
        boolean hasNewerCommit = false;
        boolean hasCheckpoint = false;
        try (Stream<LogFile> files = LogFile.publishedFrom(store, store.root(), version)) {
            for (LogFile file : (Iterable<LogFile>) files::iterator) {
                if (!file.isCommit()) {
                    hasCheckpoint |= file.isCheckpoint();
                } else if (file.version() == version) {
                    ownTime = file.entry().modifiedAt();
                } else {
                    latest = file.version();
                    hasNewerCommit |= file.entry().modifiedAt() > ownTime;
                }
            }
        }
        return new LogTail(latest, hasNewerCommit, hasCheckpoint);
    }
}
