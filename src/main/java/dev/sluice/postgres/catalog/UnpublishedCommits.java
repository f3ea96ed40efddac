package dev.sluice.postgres.catalog;

import dev.sluice.model.StagedCommit;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The column {@code tables.unpublished}: five fields for each commit, newest first, with spaces between. Publishing moves only
 * the watermark, so the column may end with commits that have been published since.
 */
final class UnpublishedCommits {
    private static final int FIELDS = 5;

    private UnpublishedCommits() {}

    static @Nullable String write(List<StagedCommit> oldestFirst) {
        StringJoiner text = new StringJoiner(" ");
        for (int index = oldestFirst.size() - 1; index >= 0; index--) {
            StagedCommit commit = oldestFirst.get(index);
            text.add(commit.version() + " " + commit.timestamp() + " " + commit.fileName() + " " + commit.fileSize()
                    + " " + commit.fileModificationTimestamp());
        }
        return oldestFirst.isEmpty() ? null : text.toString();
    }

    /** Oldest first. */
    static List<StagedCommit> read(ResultSet row, long latestVersion) throws SQLException {
        long published = row.getLong("published_version");
        String text = row.getString("unpublished");
        String[] fields = text == null ? new String[0] : text.split(" ", -1);
        List<StagedCommit> commits = new ArrayList<>();
        for (int at = fields.length - FIELDS; at >= 0; at -= FIELDS) {
            long version = Long.parseLong(fields[at]);
            if (version > published) {
                commits.add(new StagedCommit(
                        version,
                        Long.parseLong(fields[at + 1]),
                        fields[at + 2],
                        Long.parseLong(fields[at + 3]),
                        Long.parseLong(fields[at + 4])));
            }
        }
        // With a shorter list, clients would take the missing commits for published.
        if (commits.size() != latestVersion - published) {
            throw new IllegalStateException("The row of table " + row.getString("id") + " lists " + commits.size()
                    + " commits between versions " + published + " and " + latestVersion);
        }
        return commits;
    }
}
