package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.log.read.FileActions;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The live files that are gone, as after a vacuum that has seen another write of a version than readers now do. */
final class MissingFiles {
    private final Inventory inventory;
    private final Predicate<String> mayLeaveTable;
    private final Map<Location, FileCopies> recoverable = new HashMap<>();
    private Optional<Location> lost = Optional.empty();
    private Optional<Location> lostAfterRepair = Optional.empty();

    /** @param mayLeaveTable takes the key of a {@link LogicalFile} */
    MissingFiles(Inventory inventory, Predicate<String> mayLeaveTable) {
        this.inventory = inventory;
        this.mayLeaveTable = mayLeaveTable;
    }

    /** For a log that was cleaned up past the version. */
    static MissingFiles inLatest(Inventory inventory) {
        MissingFiles missing = new MissingFiles(inventory, file -> false);
        ObjectStore store = inventory.store();
        if (AdoptedVersion.canBeOverwritten(store.root())) {
            new PublishedFiles(store)
                    .latestFrom(inventory.version())
                    .ifPresent(latest -> ActionsInForce.forEach(store, latest, missing::take));
        }
        return missing;
    }

    /** Takes each action in force. */
    void take(ObjectNode action) {
        if (action.hasNonNull("add")) {
            FileActions.filesOf(inventory.store().root(), action.get("add"))
                    .filter(inventory.isMissing())
                    .forEach(part -> note(new LogicalFile(action.get("add")), part));
        }
    }

    /** A sentence on one that has no copy. */
    Optional<String> lost() {
        return lost.map(file -> Warnings.missingFile(inventory, file));
    }

    /** The same, among those that no repair takes out of the table. */
    Optional<String> lostAfterRepair() {
        return lostAfterRepair.map(file -> Warnings.missingFile(inventory, file));
    }

    void putBack() {
        recoverable.forEach((file, copy) -> copy.putBack(file));
    }

    private void note(LogicalFile file, Location part) {
        Optional<FileCopies> copy = inventory.copiesWith(part);
        if (copy.isPresent()) {
            recoverable.put(part, copy.get());
        } else {
            lost = Optional.of(part);
            lostAfterRepair = mayLeaveTable.test(file.key()) ? lostAfterRepair : lost;
        }
    }
}
