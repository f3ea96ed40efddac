package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.DataFolder;
import dev.sluice.log.read.FileActions;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The data files that a job may have written before it stalled in its commit.
 *
 * @param writtenFrom like {@code writtenUntil}, in epoch milliseconds
 */
record UncommittedFiles(ObjectStore store, long writtenFrom, long writtenUntil) {
    /**
     * The checkpoint accounts for most files. No commit is older than its files, so the others say how many commits to read. Close
     * the stream.
     */
    Stream<ObjectStore.Entry> find() {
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
