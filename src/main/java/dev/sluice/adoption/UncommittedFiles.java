package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.DataFolder;
import dev.sluice.log.read.FileActions;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The data files that a job may have written before it stalled in its commit. If that commit lands behind a checkpoint, a vacuum by
 * path deletes them, perhaps before the server has seen it. So they are copied before a release lets any such vacuum run.
 *
 * @param writtenFrom like {@code writtenUntil}, in epoch milliseconds
 */
record UncommittedFiles(ObjectStore store, long writtenFrom, long writtenUntil) {
    static FileCopies copiesIn(ObjectStore store) {
        return FileCopies.named(store, "uncommitted");
    }

    /** Returns a warning if there are any. Safe to repeat. */
    List<String> save(boolean dryRun) {
        FileCopies copies = copiesIn(store);
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        try (Stream<ObjectStore.Entry> files = find()) {
            files.forEach(file -> {
                sizes.accept(file.size());
                if (!dryRun) {
                    copies.save(file.location());
                }
            });
        }
        return sizes.getCount() == 0
                ? List.of()
                : List.of(Warnings.uncommitted(sizes.getCount(), sizes.getSum(), copies.folder()));
    }

    /** The checkpoint accounts for most files. No commit is older than its files, so the others say how many commits to read. */
    private Stream<ObjectStore.Entry> find() {
        SpillingSet committed = new SpillingSet();
        Consumer<JsonNode> note =
                action -> FileActions.filesOf(store.root(), action).forEach(part -> committed.add(part.key()));
        FileActions.ofLastCheckpoint(store, note);
        OptionalLong oldest;
        try (Stream<ObjectStore.Entry> files = allBut(committed)) {
            oldest = files.mapToLong(ObjectStore.Entry::modifiedAt).min();
        }
        if (oldest.isEmpty()) {
            return Stream.empty();
        }
        FileActions.ofCommitsSince(store, oldest.getAsLong(), note);
        return allBut(committed);
    }

    private Stream<ObjectStore.Entry> allBut(SpillingSet committed) {
        return store.walk(store.root())
                .filter(file -> file.modifiedAt() >= writtenFrom
                        && file.modifiedAt() <= writtenUntil
                        && DataFolder.looksLikeData(store.root(), file.location())
                        && !committed.contains(file.location().key()));
    }
}
