package dev.sluice.log.publish;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.OptionalLong;

/**
 * A small file with the revision that a managed table had when it was last created or restored. It is in the table's
 * parent folder, out of reach of vended credentials. Open each store at that folder.
 */
public final class RevisionMark {
    private static final String NAME = "_sluice_revision";
    private static final int MAX_BYTES = 32;

    private RevisionMark() {}

    public static void write(ObjectStore folder, long revision) {
        folder.put(folder.root().child(NAME), Content.of(revision + "\n"));
    }

    public static void lowerTo(ObjectStore folder, long revision) {
        if (read(folder).orElse(revision) > revision) {
            write(folder, revision);
        }
    }

    static OptionalLong read(ObjectStore folder) {
        Location file = folder.root().child(NAME);
        if (folder.stat(file).isEmpty()) {
            return OptionalLong.empty();
        }
        try (InputStream bytes = folder.read(file)) {
            return OptionalLong.of(
                    Long.parseLong(new String(bytes.readNBytes(MAX_BYTES), StandardCharsets.UTF_8).strip()));
        } catch (NumberFormatException e) {
            throw CatalogException.invalid("The file " + Text.quote(file) + " is damaged: it should hold a number.");
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error("The server could not read " + Text.quote(file) + ".", e);
        }
    }
}
