package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.DataFolder;
import dev.sluice.log.read.FileActions;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The data files that a job may have written before it stalled in its commit. If that commit lands behind a checkpoint, a vacuum by
 * path deletes them, perhaps before the server has seen it. So they are copied before a release lets any such vacuum run.
 *
 * @param writtenFrom like {@code writtenUntil}, in epoch milliseconds
 */
record UncommittedFiles(ObjectStore store, AdoptedVersion adoption, long writtenFrom, long writtenUntil) {
    static FileCopies copiesIn(ObjectStore store) {
        return FileCopies.named(store, "uncommitted");
    }

    /** Returns a warning if there are any. Safe to repeat. */
    List<String> save(boolean dryRun) {
        SpillingSet committed = committed();
        FileCopies copies = copiesIn(store);
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        try (Stream<ObjectStore.Entry> files = store.walk(store.root())) {
            files.filter(this::isCandidate)
                    .filter(file -> !committed.contains(file.location().key()))
                    .forEach(file -> {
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

    /** A vacuum deletes change data by its age alone, so it loses nothing more if its commit is hidden. */
    private boolean isCandidate(ObjectStore.Entry file) {
        Location root = store.root();
        return file.modifiedAt() >= writtenFrom
                && file.modifiedAt() <= writtenUntil
                && DataFolder.looksLikeData(root, file.location())
                && !root.child(DataFolder.CHANGE_DATA).contains(file.location());
    }

    /** A write that has replaced the adoption counts, even behind a checkpoint. */
    private SpillingSet committed() {
        SpillingSet keys = new SpillingSet();
        Consumer<JsonNode> note = action ->
                new LogicalFile(action).partsIn(store.root()).orElse(List.of()).forEach(part -> keys.add(part.key()));
        FileActions.fromLastCheckpoint(store, note);
        FileActions.ofVersionIfPublished(store, adoption.number(), note);
        return keys;
    }
}
