package dev.sluice.storage;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The folder that holds the managed tables of one storage root. On a file system the server never lets it become empty,
 * so an empty or missing folder means that the storage is not mounted, not that the files are gone.
 */
public record ManagedArea(Location location) {
    private static final Pattern TABLE_FOLDER = Pattern.compile("(.*/)?tables/\\p{XDigit}{8}-[\\p{XDigit}-]{27}");

    /** Present for the location of a managed table, and for the folder above it. */
    public static Optional<ManagedArea> around(Location table) {
        if (TABLE_FOLDER.matcher(table.key()).matches()) {
            return Optional.of(new ManagedArea(table.parent()));
        }
        boolean isManagedTable = !table.key().isEmpty()
                && TABLE_FOLDER.matcher(table.parent().key()).matches()
                && TableLayout.managedTableIn(table.parent()).equals(table);
        return isManagedTable ? around(table.parent()) : Optional.empty();
    }

    /** Creates a placeholder that keeps the folder non-empty. Call this only if the storage is mounted, or new. */
    public void keepPresent(ObjectStores stores) {
        if (location.isLocal()) {
            stores.open(placeholder()).createFolder(placeholder());
        }
    }

    /** Fails if the storage is unreachable or not mounted, as any access to one of its tables does. */
    public void requirePresent(ObjectStores stores, Location table) {
        stores.open(table).stat(TableLayout.publishedCommit(table, 0));
    }

    public CatalogException absent() {
        return ErrorKind.UNAVAILABLE.error("The storage at " + Text.quote(location)
                + " is missing or empty, so it is taken to be unmounted. Mount it, or if its tables are gone for good,"
                + " create the folder " + Text.quote(placeholder()) + ".");
    }

    private Location placeholder() {
        return location.child("_sluice");
    }
}
