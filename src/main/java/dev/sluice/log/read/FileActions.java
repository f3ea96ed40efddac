package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Visits the body of each {@code add} and {@code remove} in a published log, in force or not. It keeps none of them. */
public final class FileActions {
    private FileActions() {}

    /** Those of the checkpoint have only their path and their deletion vector. */
    public static void fromLastCheckpoint(ObjectStore store, Consumer<JsonNode> visitor) {
        Checkpoint start = Checkpoint.latest(store);
        start.forEachAddAndRemove(action -> visit(action, visitor));
        long version = start.version() + 1;
        while (ofVersionIfPublished(store, version, visitor)) {
            version++;
        }
    }

    /** False if the log lacks the version. */
    public static boolean ofVersionIfPublished(ObjectStore store, long version, Consumer<JsonNode> visitor) {
        Location commit = TableLayout.publishedCommit(store.root(), version);
        if (store.stat(commit).isEmpty()) {
            return false;
        }
        try (Actions actions = new Actions(store, commit)) {
            actions.forEachRemaining(action -> visit(action, visitor));
        }
        return true;
    }

    private static void visit(ObjectNode action, Consumer<JsonNode> visitor) {
        Stream.of("add", "remove").filter(action::hasNonNull).map(action::get).forEach(visitor);
    }
}
