package dev.sluice.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The state of a table's log. It changes with data commits, and does not affect the etag.
 *
 * @param latest the last ratified version of a managed table
 * @param unpublished the ratified commits not yet known to be in the published log, oldest first
 * @param exports loaded with the table, but stored separately
 */
public record LogState(
        LogPoint latest,
        List<StagedCommit> unpublished,
        @Nullable LogPoint lastMetadataChange,
        @Nullable Long highWaterMark,
        @Nullable Uniform uniform,
        List<ExportMark> exports) {
    public static final LogState EMPTY = new LogState(new LogPoint(0, 0), List.of(), null, null, null, List.of());

    public LogState {
        unpublished = List.copyOf(unpublished);
    }

    /** The watermark: every version up to this one is published. */
    public long publishedVersion() {
        return latest.version() - unpublished.size();
    }

    /** Whether deleting old data or log files could break an export. */
    public boolean isHistoryNeeded() {
        return exports.stream().anyMatch(export -> export.needsHistory(latest.version()));
    }

    public Optional<StagedCommit> unpublishedAt(long version) {
        return unpublished.stream()
                .filter(commit -> commit.version() == version)
                .findFirst();
    }

    /** Raises the watermark to this version. It never lowers it. */
    public LogState publishedThrough(long version) {
        List<StagedCommit> rest = unpublished.stream()
                .filter(commit -> commit.version() > version)
                .toList();
        return new LogState(latest, rest, lastMetadataChange, highWaterMark, uniform, exports);
    }

    LogState appending(StagedCommit commit) {
        List<StagedCommit> longer = new ArrayList<>(unpublished);
        longer.add(commit);
        return new LogState(commit.point(), longer, lastMetadataChange, highWaterMark, uniform, exports);
    }
}
