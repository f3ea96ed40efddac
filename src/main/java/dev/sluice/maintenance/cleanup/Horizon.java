package dev.sluice.maintenance.cleanup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.LogFile;
import dev.sluice.maintenance.table.MaintainedTable;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * Where a retention begins in a table's log.
 *
 * @param firstVersion the oldest commit that the log still has
 * @param version the published version that was the latest when the retention began. Below {@code firstVersion} if the log
 *     does not reach back that far
 */
public record Horizon(long firstVersion, long version) {
    /** A commit is old only if both its writer's clock and the store's say so. A retention of zero depends on no clock. */
    static Horizon of(MaintainedTable table, Duration retention) {
        long published = table.state().log().publishedVersion();
        long cutoff = retention.isZero() ? Long.MAX_VALUE : table.now() - retention.toMillis();
        long first = -1;
        long version = -1;
        try (Stream<LogFile> files = LogFile.published(table.store())) {
            for (LogFile commit : (Iterable<LogFile>) files.filter(LogFile::isCommit)::iterator) {
                if (first < 0) {
                    first = commit.version();
                    version = first - 1;
                }
                if (commit.version() > published || commit.entry().modifiedAt() > cutoff) {
                    break;
                }
                version = commit.version();
            }
        }
        while (version >= Math.max(first, 0) && timestampOf(table, version) > cutoff) {
            version--;
        }
        return new Horizon(first, version);
    }

    /** When the oldest commit in the log was made. Nothing can expire until a retention after that. */
    public static long startOfLog(MaintainedTable table) {
        try (Stream<LogFile> files = LogFile.published(table.store())) {
            return files.filter(LogFile::isCommit)
                    .findFirst()
                    .map(first -> Math.max(first.entry().modifiedAt(), timestampOf(table, first.version())))
                    .orElse(table.now());
        }
    }

    /** Whether the log has every commit that was made within the retention. */
    boolean isCovered() {
        return version >= firstVersion || firstVersion == 0;
    }

    /** Zero for a commit from before the table had in-commit timestamps. */
    private static long timestampOf(MaintainedTable table, long version) {
        JsonNode info = table.commits().published(version).commitInfo();
        return table.timeOf(version, info.path("inCommitTimestamp").asLong());
    }
}
