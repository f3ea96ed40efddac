package dev.sluice.maintenance.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run has done so far, or in a dry run, would do.
 *
 * @param removed the files that it deleted from storage, or that it replaced in the table
 * @param rowsPurged the deleted rows that the new files no longer hold
 * @param skipped the first of the {@code filesSkipped}
 * @param remaining the files that it left for another run
 * @param version the last version that it committed, the one that it checkpointed, or the oldest that it kept
 * @param heldByExports the exports for which it kept files that the retention no longer covers
 * @param heldByClones the same for shallow clones
 */
public record RunReport(
        long filesDone,
        long filesTotal,
        FileCount removed,
        FileCount added,
        long rowsPurged,
        long filesSkipped,
        List<SkippedFile> skipped,
        FileCount remaining,
        @Nullable Long version,
        List<String> heldByExports,
        List<String> heldByClones) {
    public static final RunReport EMPTY = new RunReport(
            0, 0, FileCount.NONE, FileCount.NONE, 0, 0, List.of(), FileCount.NONE, null, List.of(), List.of());

    RunReport withoutPaths() {
        return new RunReport(
                filesDone,
                filesTotal,
                removed,
                added,
                rowsPurged,
                filesSkipped,
                List.of(),
                remaining,
                version,
                heldByExports,
                heldByClones);
    }
}
