package dev.sluice.adoption;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;

/**
 * Copies of a table's data files, under their own paths, in a folder of the log where no reader, vacuum or clean-up looks. Each
 * step is safe to repeat, and does nothing if its source is gone. No copy is ever deleted.
 */
record FileCopies(ObjectStore store, Location folder) {
    static Location parentFolder(ObjectStore store) {
        return TableLayout.logFolder(store.root()).child("_late_writes");
    }

    static FileCopies named(ObjectStore store, String name) {
        return new FileCopies(store, parentFolder(store).child(name));
    }

    static void copy(ObjectStore store, Location from, Location to) {
        try {
            store.stat(from)
                    .filter(source -> store.stat(to).isEmpty())
                    .ifPresent(source -> store.putIfAbsent(to, new Content(source.size(), () -> store.read(from))));
        } catch (CatalogException e) {
            throw e.kind()
                    .error(
                            "The server could not copy " + Text.quote(from) + " to " + Text.quote(to) + ". "
                                    + e.getMessage(),
                            e);
        }
    }

    void save(Location file) {
        copy(store, file, copyOf(file));
    }

    void saveFrom(FileCopies other, Location file) {
        copy(store, other.copyOf(file), copyOf(file));
    }

    void putBack(Location file) {
        copy(store, copyOf(file), file);
    }

    boolean has(Location file) {
        return store.stat(copyOf(file)).isPresent();
    }

    private Location copyOf(Location file) {
        return folder.child(file.key().substring(store.root().key().length() + 1));
    }
}
