package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A version of the table, read to compare it with the start of a repair. Its entries are those that the {@link LaterChanges} leave open. */
final class Snapshot {
    private final ObjectStore store;
    private final LaterChanges later;
    private final Predicate<String> isInStart;
    private final SpillingSet entries = new SpillingSet();
    private final Traces traces = new Traces();
    private int expectedFiles;
    private int newEntries;

    /** All but batch numbers. A checkpoint drops those that have expired, and no write can remove one. */
    private int lastingEntries;

    private int lastingEntriesOfStart;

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

    Traces traces() {
        return traces;
    }

    /** Counts the entries that are new, and the lasting ones that are gone. */
    int differencesFrom(Snapshot start) {
        return newEntries + start.lastingEntries - lastingEntriesOfStart;
    }

    /** For the version before the write: whether a later commit removes a file that no known commit has added. */
    boolean lacksExpectedFile() {
        return expectedFiles < later.expectedAtStart().size();
    }

    private void take(ObjectNode action) {
        if (traces.add(action).filter(later.expectedAtStart()::contains).isPresent()) {
            expectedFiles++;
        }
        if (!action.hasNonNull("remove")
                && !action.at("/domainMetadata/removed").asBoolean()) {
            later.openEntryOf(action).filter(entries::add).ifPresent(entry -> count(entry, !action.hasNonNull("txn")));
        }
    }

    private void count(String entry, boolean isLasting) {
        if (isLasting) {
            lastingEntries++;
        }
        if (!isInStart.test(entry)) {
            newEntries++;
        } else if (isLasting) {
            lastingEntriesOfStart++;
        }
    }
}
