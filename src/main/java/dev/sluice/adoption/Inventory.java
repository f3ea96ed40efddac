package dev.sluice.adoption;

import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a table's folder holds, by one listing, and the writes that were saved for an adoption's version. On disk no write can hide
 * another, or its files from a vacuum, so nothing is listed there.
 */
record Inventory(ObjectStore store, long version, List<SavedWrite> writes, Predicate<Location> isMissing) {
    static Inventory of(ObjectStore store, long version) {
        if (!AdoptedVersion.canBeOverwritten(store.root())) {
            return new Inventory(store, version, List.of(), file -> false);
        }
        SpillingSet present = new SpillingSet();
        try (Stream<ObjectStore.Entry> files = store.walk(store.root())) {
            files.forEach(file -> present.add(file.location().key()));
        }
        return new Inventory(store, version, SavedWrite.find(store, version), file -> !present.contains(file.key()));
    }

    Optional<FileCopies> copiesWith(Location file) {
        return Stream.concat(
                        Stream.of(SpareCopies.of(store, version)),
                        writes.stream().map(SavedWrite::files))
                .filter(copies -> copies.has(file))
                .findFirst();
    }
}
