package dev.sluice.storage;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The server's own access to everything below one folder. A location outside that folder is refused, and so is one that
 * leads through a symbolic link. A store that cannot be reached fails with {@link ErrorKind#UNAVAILABLE}. So does a
 * missing bucket, and a managed table whose {@link ManagedArea} is not mounted: a file is reported as absent only if
 * the storage is present.
 */
public interface ObjectStore {
    /** A file. The time is in epoch milliseconds. */
    record Entry(Location location, long size, long modifiedAt) {}

    Location root();

    Optional<Entry> stat(Location file);

    /** The bytes from an offset on. Fails with {@link ErrorKind#NOT_FOUND} if there is no such file. */
    InputStream read(Location file, long offset);

    /** Stores the file whole and durably, or not at all. False if it was there already, perhaps from an earlier attempt. */
    boolean putIfAbsent(Location file, Content content);

    /** Stores the file whole and durably, in place of any earlier one. */
    void put(Location file, Content content);

    /**
     * Like {@link #put}, but does nothing unless the file that is there passes a test. A store in which engines overwrite files must
     * also do nothing if the file changes once that test has begun.
     */
    default void replaceIf(Location file, BooleanSupplier isExpected, Content content) {
        if (stat(file).isPresent() && isExpected.getAsBoolean()) {
            put(file, content);
        }
    }

    /** The files directly in a folder whose names sort after the given one, in that order. None if there is no folder. */
    Stream<Entry> list(Location folder, String afterName);

    /** Every file below a folder, in no particular order. Close the stream. */
    Stream<Entry> walk(Location folder);

    /** The folders directly in a folder, in no particular order. An empty one may be left out. Close the stream. */
    default Stream<Location> folders(Location folder) {
        int depth = folder.lineage().size();
        return walk(folder)
                .map(file -> file.location().lineage())
                .filter(lineage -> lineage.size() > depth + 1)
                .map(lineage -> lineage.get(depth))
                .distinct();
    }

    /** Does nothing if the file is absent. */
    void delete(Location file);

    /** Deletes a folder, the root included, with all that lies below it. Safe to repeat. */
    void deleteFolder(Location folder);

    /** Deletes every file below a folder but one. Safe to repeat. */
    default void deleteFilesExcept(Location folder, Location kept) {
        try (Stream<Entry> files = walk(folder)) {
            files.map(Entry::location).filter(file -> !file.equals(kept)).forEach(this::delete);
        }
    }

    /** Only a file system has empty folders. No write needs this. */
    default void createFolder(Location folder) {}

    /**
     * Deletes the unfinished files that a killed server left below a folder, without failing writes in progress. Only a
     * file system has them. This walks the whole folder, so call it only after a crash.
     */
    default void deleteDrafts(Location folder) {}

    default InputStream read(Location file) {
        return read(file, 0);
    }

    /** Fails if the store could hold nothing at the location, as when a name in it is too long. Writes nothing. */
    default void requireUsable(Location location) {
        requireInside(location);
    }

    /** For implementations: fails unless the location is the root or lies below it. */
    default void requireInside(Location location) {
        if (!root().contains(location)) {
            throw CatalogException.invalid(
                    "The location " + Text.quote(location) + " lies outside " + Text.quote(root()) + ".");
        }
    }
}
