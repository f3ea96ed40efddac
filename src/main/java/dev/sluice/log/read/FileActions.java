package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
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

    /** The files inside the table that an {@code add}, a {@code remove} or a {@code cdc} names. */
    public static Stream<Location> filesOf(Location table, JsonNode fileAction) {
        return Stream.<Supplier<Optional<Location>>>of(
                        () -> Optional.of(
                                DataPaths.resolve(table, fileAction.path("path").asText())),
                        () -> DeletionVectors.fileOf(table, fileAction.path("deletionVector")))
                .flatMap(file -> Actions.unlessUnreadable(file, Optional.<Location>empty()).stream());
    }

    private static void visit(ObjectNode action, Consumer<JsonNode> visitor) {
        Stream.of("add", "remove", "cdc")
                .filter(action::hasNonNull)
                .map(action::get)
                .forEach(visitor);
    }
}
