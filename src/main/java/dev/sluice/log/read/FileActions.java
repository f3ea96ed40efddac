package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.storage.ObjectStore;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Visits the body of each {@code add}, {@code remove} and {@code cdc} in a published log, in force or not. It keeps none of them. */
public final class FileActions {
    private FileActions() {}

    /** They have only their path and their deletion vector. */
    public static void ofLastCheckpoint(ObjectStore store, Consumer<JsonNode> visitor) {
        Checkpoint.latest(store).forEachAddAndRemove(action -> visit(action, visitor));
    }

    /** Takes the store's time, in epoch milliseconds. */
    public static void ofCommitsSince(ObjectStore store, long time, Consumer<JsonNode> visitor) {
        try (Stream<LogFile> files = LogFile.published(store)) {
            files.filter(file -> file.isCommit() && file.entry().modifiedAt() >= time)
                    .forEach(commit -> of(new Actions(store, commit.entry().location()), visitor));
        }
    }

    /** Closes the commit. */
    public static void of(Actions commit, Consumer<JsonNode> visitor) {
        try (commit) {
            commit.forEachRemaining(action -> visit(action, visitor));
        }
    }

    private static void visit(ObjectNode action, Consumer<JsonNode> visitor) {
        Stream.of("add", "remove", "cdc")
                .filter(action::hasNonNull)
                .map(action::get)
                .forEach(visitor);
    }
}
