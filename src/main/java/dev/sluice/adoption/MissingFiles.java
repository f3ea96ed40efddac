package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.log.read.FileActions;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The live files that are gone, as after a vacuum that has seen another write of a version than readers now do. That needs an object
 * store, so a folder on disk is not even listed.
 */
final class MissingFiles {
    private final ObjectStore store;
    private final Predicate<String> mayLeaveTable;
    private final SpillingSet present = new SpillingSet();
    private final List<FileCopies> copies = new ArrayList<>();
    private final Map<Location, FileCopies> recoverable = new HashMap<>();
    private Optional<Location> lost = Optional.empty();
    private Optional<Location> lostAfterRepair = Optional.empty();

    /** @param mayLeaveTable takes the key of a {@link LogicalFile} */
    MissingFiles(ObjectStore store, long version, Predicate<String> mayLeaveTable) {
        this.store = store;
        this.mayLeaveTable = mayLeaveTable;
        if (AdoptedVersion.canBeOverwritten(store.root())) {
            try (Stream<ObjectStore.Entry> files = store.walk(store.root())) {
                files.forEach(file -> present.add(file.location().key()));
            }
            copies.add(SpareCopies.of(store, version));
            SavedWrite.find(store, version).forEach(write -> copies.add(write.files()));
        }
    }

    /** For a log that was cleaned up past the version. */
    static MissingFiles inLatest(ObjectStore store, long version) {
        MissingFiles missing = new MissingFiles(store, version, file -> false);
        new PublishedFiles(store)
                .latestFrom(version)
                .ifPresent(latest -> ActionsInForce.forEach(store, latest, missing::take));
        return missing;
    }

    /** Takes each action in force. */
    void take(ObjectNode action) {
        if (action.hasNonNull("add") && !copies.isEmpty()) {
            FileActions.filesOf(store.root(), action.get("add"))
                    .filter(part -> !present.contains(part.key()))
                    .forEach(part -> note(new LogicalFile(action.get("add")), part));
        }
    }

    /** One that has no copy. */
    Optional<Location> lost() {
        return lost;
    }

    /** The same, among those that no repair takes out of the table. */
    Optional<Location> lostAfterRepair() {
        return lostAfterRepair;
    }

    void putBack() {
        recoverable.forEach((file, copy) -> copy.putBack(file));
    }

    private void note(LogicalFile file, Location part) {
        Optional<FileCopies> copy =
                copies.stream().filter(folder -> folder.has(part)).findFirst();
        if (copy.isPresent()) {
            recoverable.put(part, copy.get());
        } else {
            lost = Optional.of(part);
            lostAfterRepair = mayLeaveTable.test(file.key()) ? lostAfterRepair : lost;
        }
    }
}
