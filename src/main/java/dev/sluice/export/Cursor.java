package dev.sluice.export;

import dev.sluice.catalog.Redaction;
import dev.sluice.export.source.Features;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An export's progress.
 *
 * @param firstVersion the oldest version that it holds, or will hold. Fixed before the first write, so that a second
 *     attempt writes the same files
 * @param version absent until the export can be read
 * @param filesDone the data files that the first export has gone through
 * @param memo the exporter's own state between versions; loaded only for its worker, unless it names Iceberg metadata
 */
public record Cursor(
        long firstVersion,
        @Nullable Long version,
        long filesDone,
        List<String> readerFeatures,
        @Nullable String memo,
        @Nullable Failure failure) {
    /** Why the last attempt failed, and how many attempts in a row have failed. */
    public record Failure(String message, boolean stopped, int failures) {}

    public static Cursor startingAt(long version) {
        return new Cursor(version, null, 0, List.of(), null, null);
    }

    public int minReaderVersion() {
        return Features.minReaderVersion(readerFeatures);
    }

    public long next() {
        return version == null ? firstVersion : version + 1;
    }

    public Cursor reached(long first, long last, List<String> features, @Nullable String newMemo) {
        return new Cursor(first, last, 0, features, newMemo, null);
    }

    Cursor counted(long files) {
        return new Cursor(firstVersion, version, files, readerFeatures, memo, failure);
    }

    public Cursor withoutMemo() {
        return new Cursor(firstVersion, version, filesDone, readerFeatures, null, failure);
    }

    Cursor withoutFailure() {
        return new Cursor(firstVersion, version, filesDone, readerFeatures, memo, null);
    }

    Cursor failed(String message, boolean stopped) {
        return new Cursor(
                firstVersion,
                version,
                0,
                readerFeatures,
                memo,
                new Failure(message, stopped, failure == null ? 1 : failure.failures() + 1));
    }

    Cursor redacted(Redaction redaction) {
        Failure shown = failure == null
                ? null
                : new Failure(redaction.message(failure.message()), failure.stopped(), failure.failures());
        return new Cursor(firstVersion, version, filesDone, readerFeatures, memo, shown);
    }
}
