package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.FileActions;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks through the table, as readers see it, for what a second job does by overwriting a first. That needs an object store. */
final class Damage {
    private final LateWrite late;
    private final LateWriteCheck found;
    private final Snapshot start;
    private final boolean isDryRun;
    private final boolean isPossible;
    private final SpillingSet present = new SpillingSet();
    private final List<FileCopies> copies = new ArrayList<>();
    private Optional<Location> missingNow = Optional.empty();
    private Optional<Location> missingAfterRepair = Optional.empty();
    private Optional<LogicalFile> removedButNeverAdded = Optional.empty();

    Damage(LateWrite late, LateWriteCheck found, Snapshot start, boolean isDryRun) {
        this.late = late;
        this.found = found;
        this.start = start;
        this.isDryRun = isDryRun;
        ObjectStore store = late.store();
        isPossible = AdoptedVersion.canBeOverwritten(store.root());
        if (isPossible) {
            try (Stream<ObjectStore.Entry> files = store.walk(store.root())) {
                files.forEach(file -> present.add(file.location().key()));
            }
            copies.add(SpareCopies.of(store, late.version()));
            SavedWrite.find(store, late.version()).forEach(write -> copies.add(write.files()));
        }
    }

    /**
     * Takes each action in force. A missing file that has a copy comes back at once, because the owner's remedy for the others
     * removes every missing file from the table.
     */
    void take(ObjectNode action) {
        LogicalFile.in(action).filter(file -> isPossible).ifPresent(file -> {
            if (action.hasNonNull("add")) {
                FileActions.filesOf(late.store().root(), file.action())
                        .filter(part -> !present.contains(part.key()) && !recover(part))
                        .forEach(part -> noteMissing(file, part));
            } else if (!late.beginsLog() && found.isOnlyRemovedLater(file.key()) && !start.hasFile(file)) {
                removedButNeverAdded = Optional.of(file);
            }
        });
    }

    /** A live file that is gone, and has no copy. */
    Optional<Location> missingNow() {
        return missingNow;
    }

    /** The same, but for the files that the settled writes decide. */
    Optional<Location> missingAfterRepair() {
        return missingAfterRepair;
    }

    /** It shows that a later commit has built on a write that is lost. */
    Optional<LogicalFile> removedButNeverAdded() {
        return removedButNeverAdded;
    }

    private boolean recover(Location file) {
        return copies.stream().anyMatch(copy -> isDryRun ? copy.has(file) : copy.putBack(file));
    }

    private void noteMissing(LogicalFile file, Location part) {
        missingNow = Optional.of(part);
        if (!found.mayTakeOut(file.key())) {
            missingAfterRepair = missingNow;
        }
    }
}
