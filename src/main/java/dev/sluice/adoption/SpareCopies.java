package dev.sluice.adoption;

import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.log.read.DataFolder;
import dev.sluice.log.read.FileActions;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/**
 * Copies of the files that a stalled job may still add to the table: its own or, for a RESTORE, those that were removed. If its
 * commit lands behind a checkpoint, a vacuum by path deletes them, perhaps before the server has seen it. So they are made before a
 * release lets any such vacuum run.
 *
 * @param version the adoption's
 * @param writtenFrom when the job can have begun. Like {@code writtenUntil}, in epoch milliseconds
 */
record SpareCopies(ObjectStore store, long version, long writtenFrom, long writtenUntil, Instant neededUntil) {
    /** Removed files can outweigh the table, and the request waits while they are copied. */
    static final int MAX_FILES = 1_000;

    static final long MAX_GIGABYTES = 5;

    static FileCopies of(ObjectStore store, long version) {
        return FileCopies.named(store, TableLayout.padded(version) + ".spare");
    }

    /**
     * Returns the warnings. Safe to repeat.
     *
     * @param isMending if so, a job has committed, and the table takes no commits until it is released
     */
    List<String> make(ReleaseTable request, boolean isMending) {
        if (request.skipRemovedFiles()) {
            try (Stream<ObjectStore.Entry> files = new UncommittedFiles(store, writtenFrom, writtenUntil).find()) {
                return copy(files, request.dryRun(), isMending);
            }
        }
        List<ObjectStore.Entry> unused = unusedFiles();
        return exceedsLimit(unused)
                ? Warnings.refuseUnlessDryRun(
                        request, Warnings.tooMuchToCopy() + (isMending ? "" : " Or wait until " + neededUntil + "."))
                : copy(unused.stream(), request.dryRun(), isMending);
    }

    static boolean exceedsLimit(List<ObjectStore.Entry> files) {
        return files.size() > MAX_FILES
                || files.stream().mapToLong(ObjectStore.Entry::size).sum() > MAX_GIGABYTES * 1_000_000_000;
    }

    /** Stops one past the limit. */
    private List<ObjectStore.Entry> unusedFiles() {
        SpillingSet used = Actions.unlessUnreadable(this::filesBeforeAdoption, new SpillingSet());
        try (Stream<ObjectStore.Entry> files = store.walk(store.root())) {
            return files.filter(file -> file.modifiedAt() <= writtenUntil
                            && DataFolder.looksLikeData(store.root(), file.location())
                            && !used.contains(file.location().key()))
                    .limit(MAX_FILES + 1)
                    .toList();
        }
    }

    private SpillingSet filesBeforeAdoption() {
        SpillingSet used = new SpillingSet();
        ActionsInForce.forEach(store, version - 1, action -> {
            if (action.hasNonNull("add")) {
                FileActions.filesOf(store.root(), action.get("add")).forEach(part -> used.add(part.key()));
            }
        });
        return used;
    }

    private List<String> copy(Stream<ObjectStore.Entry> files, boolean dryRun, boolean isMending) {
        FileCopies copies = of(store, version);
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        files.forEach(file -> {
            sizes.accept(file.size());
            if (!dryRun) {
                copies.save(file.location());
            }
        });
        return sizes.getCount() == 0
                ? List.of()
                : List.of(Warnings.spareCopies(sizes.getCount(), sizes.getSum(), copies.folder())
                        + (isMending ? "" : " " + Warnings.DELETES_SPARE_COPIES));
    }
}
