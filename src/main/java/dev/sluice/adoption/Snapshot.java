package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A version of the table, read to compare it with the start of a repair. Its entries are those that the {@link LaterChanges} leave open. */
final class Snapshot {
    private final ObjectStore store;
    private final LaterChanges later;
    private final Predicate<String> isInStart;
    private final SpillingSet entries = new SpillingSet();
    private final SpillingSet traces = new SpillingSet();
    private int expectedFiles;
    private int sharedEntries;

    private Snapshot(
            ObjectStore store,
            long version,
            LaterChanges later,
            Predicate<String> isInStart,
            Consumer<ObjectNode> visitor) {
        this.store = store;
        this.later = later;
        this.isInStart = isInStart;
        ActionsInForce.forEach(store, version, visitor.andThen(this::take));
    }

    /** The last sound version. */
    static Snapshot start(LateWrite late, LaterChanges later) {
        return new Snapshot(late.store(), late.lastSound(), later, entry -> false, action -> {});
    }

    /** The visitor sees each action in force in that version. */
    Snapshot followedBy(long version, Consumer<ObjectNode> visitor) {
        return new Snapshot(store, version, later, this::has, visitor);
    }

    boolean has(String entry) {
        return entries.contains(entry);
    }

    /** Counts the entries that only one of the two has. */
    int differencesFrom(Snapshot start) {
        return start.entries.size() + entries.size() - 2 * sharedEntries;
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
        boolean isTombstone = action.hasNonNull("remove")
                || action.at("/domainMetadata/removed").asBoolean();
        if (!isTombstone
                && later.openEntryOf(action)
                        .filter(entries::add)
                        .filter(isInStart)
                        .isPresent()) {
            sharedEntries++;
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
