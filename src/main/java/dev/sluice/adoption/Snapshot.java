package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A version of the table, read to compare it with another. Its entries are those of its live files, and its schema, that the commits
 * after a {@link LateWrite} leave alone.
 */
final class Snapshot {
    private final LateWriteCheck found;
    private final SpillingSet entries = new SpillingSet();
    private final SpillingSet traces = new SpillingSet();

    /** The visitor sees each action in force. */
    Snapshot(ObjectStore store, long version, LateWriteCheck found, Consumer<ObjectNode> visitor) {
        this.found = found;
        ActionsInForce.forEach(store, version, visitor.andThen(this::take));
    }

    /** The entry that an action adds or removes. */
    Optional<String> entryOf(ObjectNode action) {
        if (action.hasNonNull("metaData")) {
            return Optional.of(action.at("/metaData/schemaString").asText()).filter(any -> !found.decidesSchema());
        }
        return LogicalFile.in(action).map(LogicalFile::key).filter(file -> !found.isNamedLater(file));
    }

    boolean has(String entry) {
        return entries.contains(entry);
    }

    int size() {
        return entries.size();
    }

    /** Whether it is live, whatever later commits do with it. */
    boolean hasFile(LogicalFile file) {
        return traces.contains(file.key());
    }

    /** Whether it has a file that the write adds, or a tombstone that the write made. */
    boolean hasTraceOf(SavedWrite write) {
        try (Actions actions = write.actions()) {
            return actions.stream().flatMap(action -> traceOf(action).stream()).anyMatch(traces::contains);
        }
    }

    private void take(ObjectNode action) {
        traceOf(action).ifPresent(traces::add);
        if (!action.hasNonNull("remove")) {
            entryOf(action).ifPresent(entries::add);
        }
    }

    /** Two writes can remove the same file, but hardly in the same millisecond. */
    private static Optional<String> traceOf(ObjectNode action) {
        return LogicalFile.in(action)
                .map(file -> action.hasNonNull("add")
                        ? file.key()
                        : file.key() + "\0" + file.action().path("deletionTimestamp"));
    }
}
