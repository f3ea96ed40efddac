package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.DataFile;
import dev.sluice.log.read.DataPaths;
import dev.sluice.log.read.DeletionVectors;
import dev.sluice.storage.ObjectStore;
import java.util.stream.Stream;

/** A data file with its deletion vector, as the body of an {@code add} or a {@code remove} names it. */
record LogicalFile(JsonNode action) {
    /** What readers match an add with a remove by. */
    String key() {
        JsonNode vector = action.path("deletionVector");
        return String.join(
                "\0",
                DataFile.decoded(path()),
                vector.path("pathOrInlineDv").asText(""),
                vector.path("offset").asText(""));
    }

    boolean isMissingFrom(ObjectStore store) {
        return Actions.unlessUnreadable(
                () -> Stream.concat(
                                Stream.of(DataPaths.resolve(store.root(), path())),
                                DeletionVectors.fileOf(store.root(), action.path("deletionVector")).stream())
                        .anyMatch(file -> store.stat(file).isEmpty()),
                true);
    }

    private String path() {
        return action.path("path").asText();
    }
}
