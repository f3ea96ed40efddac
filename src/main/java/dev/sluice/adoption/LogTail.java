package dev.sluice.adoption;

import dev.sluice.log.read.LogFile;
import dev.sluice.storage.ObjectStore;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * What one listing shows of the published log after a version.
 *
 * @param hasNewerCommit whether a commit has come since that version's file was written
 * @param hasCheckpoint of that version or a later one
 * @param gap the first version before the latest that has no commit
 */
record LogTail(long latest, boolean hasNewerCommit, boolean hasCheckpoint, OptionalLong gap) {
    static LogTail after(ObjectStore store, long version) {
        long latest = version;
        // A listing may give finer times than a look at one file, so both times come from it.
        long ownTime = Long.MAX_VALUE;
        boolean hasNewerCommit = false;
        boolean hasCheckpoint = false;
        OptionalLong gap = OptionalLong.empty();
        try (Stream<LogFile> files = LogFile.publishedFrom(store, store.root(), version)) {
            for (LogFile file : (Iterable<LogFile>) files::iterator) {
                if (!file.isCommit()) {
                    hasCheckpoint |= file.isCheckpoint();
                } else if (file.version() == version) {
                    ownTime = file.entry().modifiedAt();
                } else {
                    if (gap.isEmpty() && file.version() > latest + 1) {
                        gap = OptionalLong.of(latest + 1);
                    }
                    latest = file.version();
                    hasNewerCommit |= file.entry().modifiedAt() > ownTime;
                }
            }
        }
        return new LogTail(latest, hasNewerCommit, hasCheckpoint, gap);
    }
}
