package dev.sluice.storage.azure;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import java.util.regex.Pattern;

/** Azure may drop a name's final dots, and takes a backslash for a slash. So {@code t1.} would be a way into {@code t1}. */
final class BlobNames {
    private static final Pattern REWRITTEN = Pattern.compile("\\.(/|$)|\\\\");

    private BlobNames() {}

    static Location unambiguous(Location location) {
        if (REWRITTEN.matcher(location.key()).find()) {
            throw CatalogException.invalid("The location " + Text.quote(location)
                    + " has a name that ends in a dot or holds a backslash, which Azure would take for another.");
        }
        return location;
    }
}
