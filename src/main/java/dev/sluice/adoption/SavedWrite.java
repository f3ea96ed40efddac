package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The copy of a {@link LateWrite}, in a folder of the log where no reader, vacuum or clean-up looks. It is never deleted. */
record SavedWrite(LateWrite late) {
    /** The commit of any write that was saved for a version. */
    static Optional<Location> find(ObjectStore store, long version) {
        String prefix = TableLayout.padded(version) + ".";
        try (Stream<ObjectStore.Entry> files = store.list(allIn(store), prefix)) {
            return files.map(ObjectStore.Entry::location)
                    .findFirst()
                    .filter(file -> file.fileName().startsWith(prefix));
        }
    }

    /** Holds the data files under their own paths. The commit lies beside it, under the same name with {@code .json}. */
    Location folder() {
        return named("");
    }

    /** Safe to repeat: it goes on where it was cut short. */
    void save() {
        copy(late.commit().location(), named(".json"));
        forEachFileWithNewRows(file -> copy(file, copyOf(file)));
    }

    /** Brings back the files that a vacuum has deleted since they were saved. */
    void putBack() {
        forEachFileWithNewRows(file -> copy(copyOf(file), file));
    }

    boolean has(Location file) {
        return late.store().stat(copyOf(file)).isPresent();
    }

    private static Location allIn(ObjectStore store) {
        return TableLayout.logFolder(store.root()).child("_late_writes");
    }

    private Location named(String extension) {
        return allIn(late.store())
                .child(TableLayout.padded(late.version()) + "." + late.commit().modifiedAt() + extension);
    }

    private Location copyOf(Location file) {
        return folder().child(file.key().substring(late.store().root().key().length() + 1));
    }

    /** Change data counts. The rows of a compaction are in the files that it replaced. */
    private void forEachFileWithNewRows(Consumer<Location> visitor) {
        try (Actions actions = late.actions()) {
            actions.forEachRemaining(action -> {
                JsonNode file = action.path(action.at("/add/dataChange").asBoolean() ? "add" : "cdc");
                if (file.isObject()) {
                    new LogicalFile(file)
                            .partsIn(late.store().root())
                            .orElse(List.of())
                            .forEach(visitor);
                }
            });
        }
    }

    private void copy(Location from, Location to) {
        ObjectStore store = late.store();
        store.stat(from)
                .filter(source -> store.stat(to).isEmpty())
                .ifPresent(source -> store.putIfAbsent(to, new Content(source.size(), () -> store.read(from))));
    }
}
