package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.Optional;
import java.util.function.Consumer;

/** A version of the table, read to compare it with another. Its entries are those that the {@link LaterChanges} leave open. */
final class Snapshot {
    private final LaterChanges later;
    private final SpillingSet entries = new SpillingSet();
    private final SpillingSet traces = new SpillingSet();
    private int expectedFiles;

    /** The visitor sees each action in force. */
    Snapshot(ObjectStore store, long version, LaterChanges later, Consumer<ObjectNode> visitor) {
        this.later = later;
        ActionsInForce.forEach(store, version, visitor.andThen(this::take));
    }

    boolean has(String entry) {
        return entries.contains(entry);
    }

    int size() {
        return entries.size();
    }

    /** For the version before the write: whether a later commit removes a file that no known commit has added. */
    boolean lacksExpectedFile() {
        return expectedFiles < later.expectedAtStart().size();
    }

    /** Whether it has each file that the write adds and none that it removes, whatever later commits do with them. */
    boolean agreesWith(SavedWrite write) {
        try (Actions actions = write.actions()) {
            return actions.stream()
                    .allMatch(action -> LogicalFile.in(action)
                            .map(file -> traces.contains(file.key()) == action.hasNonNull("add"))
                            .orElse(true));
        }
    }

    /** Whether it has a file that the write adds, or a tombstone that the write made. */
    boolean hasTraceOf(SavedWrite write) {
        try (Actions actions = write.actions()) {
            return actions.stream().flatMap(action -> traceOf(action).stream()).anyMatch(traces::contains);
        }
    }

    private void take(ObjectNode action) {
        if (traceOf(action)
                .filter(traces::add)
                .filter(later.expectedAtStart()::contains)
                .isPresent()) {
            expectedFiles++;
        }
        if (!action.hasNonNull("remove")) {
            later.openEntryOf(action).ifPresent(entries::add);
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
