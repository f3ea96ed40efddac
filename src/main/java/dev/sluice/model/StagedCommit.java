package dev.sluice.model;

import java.util.regex.Pattern;

/** A commit file that a writer has put in {@code _delta_log/_staged_commits}. Times are epoch milliseconds. */
public record StagedCommit(
        long version, long timestamp, String fileName, long fileSize, long fileModificationTimestamp) {
    private static final Pattern FILE_NAME = Pattern.compile("\\d{20}\\." + Ids.UUID_PATTERN + "\\.json");

    public StagedCommit {
        requirePositive("version", version);
        requirePositive("timestamp", timestamp);
        requirePositive("file size", fileSize);
        requirePositive("file modification timestamp", fileModificationTimestamp);
        if (!fileName.startsWith(TableLayout.padded(version))
                || !FILE_NAME.matcher(fileName).matches()) {
            throw CatalogException.invalid("The commit's file name must be " + TableLayout.padded(version)
                    + ".<uuid>.json, but is " + Text.quote(fileName) + ".");
        }
    }

    public LogPoint point() {
        return new LogPoint(version, timestamp);
    }

    private static void requirePositive(String field, long value) {
        if (value <= 0) {
            throw CatalogException.invalid("The commit's " + field + " must be positive, but is " + value + ".");
        }
    }
}
