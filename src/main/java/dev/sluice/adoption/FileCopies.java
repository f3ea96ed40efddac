package dev.sluice.adoption;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Copies of a table's data files, under their own paths, in a folder of the log where no reader, vacuum or clean-up looks. Each
 * step is safe to repeat, and does nothing if its source is gone.
 */
record FileCopies(ObjectStore store, Location folder) {
    static Location parentFolder(ObjectStore store) {
        return TableLayout.logFolder(store.root()).child("_late_writes");
    }

    static FileCopies named(ObjectStore store, String name) {
        return new FileCopies(store, parentFolder(store).child(name));
    }

    /** Returns whether the target is there now. */
    static boolean copy(ObjectStore store, Location from, Location to) {
        try {
            if (store.stat(to).isPresent()) {
                return true;
            }
            Optional<ObjectStore.Entry> source = store.stat(from);
            source.ifPresent(file -> store.putIfAbsent(to, new Content(file.size(), () -> store.read(from))));
            return source.isPresent();
        } catch (CatalogException e) {
            throw e.kind()
                    .error(
                            "The server could not copy " + Text.quote(from) + " to " + Text.quote(to) + ". "
                                    + e.getMessage() + " If the cause is that file's size or name, copy it yourself,"
                                    + " or delete it if no job needs it.",
                            e);
        }
    }

    boolean save(Location file) {
        return copy(store, file, copyOf(file));
    }

    void saveFrom(FileCopies other, Location file) {
        copy(store, other.copyOf(file), copyOf(file));
    }

    boolean putBack(Location file) {
        return copy(store, copyOf(file), file);
    }

    boolean isEmpty() {
        try (Stream<ObjectStore.Entry> files = store.walk(folder)) {
            return files.findAny().isEmpty();
        }
    }

    void delete() {
        store.deleteFolder(folder);
    }

    boolean has(Location file) {
        return store.stat(copyOf(file)).isPresent();
    }

    private Location copyOf(Location file) {
        return folder.child(file.pathBelow(store.root()));
    }
}
