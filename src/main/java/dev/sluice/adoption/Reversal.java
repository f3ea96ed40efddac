package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.DataFile;
import dev.sluice.model.Json;
import java.util.List;
import java.util.Optional;

/**
 * Sets a late write aside after its writer has made a checkpoint of it and has cleaned up the log before it. No earlier version is
 * left to go back to, so the seal in the next version undoes each of the write's actions.
 */
final class Reversal {
    private Reversal() {}

    /** Whether a {@code remove} says enough of its file to add it again. Spark's do. */
    static boolean canUndo(JsonNode remove) {
        return remove.hasNonNull("size") && remove.hasNonNull("partitionValues");
    }

    static Optional<ObjectNode> undo(ObjectNode action, boolean changesFiles) {
        if (changesFiles && action.get("add") instanceof ObjectNode add) {
            ObjectNode removal =
                    DataFile.of(add).removal(add.path("modificationTime").asLong());
            removal.withObjectProperty("remove").set("dataChange", add.get("dataChange"));
            return Optional.of(removal);
        }
        if (action.get("remove") instanceof ObjectNode remove) {
            remove.put("modificationTime", remove.path("deletionTimestamp").asLong());
            return Optional.of(
                    Json.object().set("add", remove.remove(List.of("deletionTimestamp", "extendedFileMetadata"))));
        }
        if (action.get("txn") instanceof ObjectNode batch) {
            // Or a stream would skip that batch when it is run again.
            batch.put("version", batch.path("version").asLong() - 1);
            return Optional.of(action);
        }
        return Optional.empty();
    }
}
