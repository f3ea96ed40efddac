package dev.sluice.storage.cloud;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import java.util.Optional;

/** Between the keys of a bucket and locations. A bucket can hold keys that are no paths, such as Hadoop's markers of folders. */
public final class Keys {
    private Keys() {}

    /** What the keys below a folder start with. */
    public static String prefixOf(Location folder) {
        return folder.key().isEmpty() ? "" : folder.key() + "/";
    }

    /** Nothing for a key that names no file. */
    public static Optional<Location> file(Location folder, String key) {
        return CatalogException.unless(
                ErrorKind::isRefusal,
                () -> folder.child(key.substring(prefixOf(folder).length())));
    }

    /** For a common prefix of a listing, which ends in a slash. */
    public static Optional<Location> folder(Location parent, String prefix) {
        return file(parent, prefix.substring(0, prefix.length() - 1));
    }
}
