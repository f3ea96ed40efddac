package dev.sluice.log.publish;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.OptionalLong;

/**
 * A small file with the revision that a managed table had when it was last created, adopted or restored.
 *
 * <p>As a rule it is in the table's parent folder, out of reach of vended credentials. An adopted table has no such folder. Its
 * mark is in its log and also holds its id, as proof that nobody has put another table in its place.
 */
public final class RevisionMark {
    private static final String NAME = "_sluice_revision";
    private static final int MAX_BYTES = 128;

    private final TableState table;
    private final ObjectStore store;

    private RevisionMark(TableState table, ObjectStore store) {
        this.table = table;
        this.store = store;
    }

    public static RevisionMark of(ObjectStores stores, TableState table) {
        return new RevisionMark(table, stores.openOwnedFolder(table));
    }

    public Location file() {
        return (table.isAdopted() ? TableLayout.logFolder(store.root()) : store.root()).child(NAME);
    }

    /** Whether the table's folder has a mark, and it is this table's. */
    public boolean exists() {
        return read().isPresent();
    }

    /** Stores the table's revision. */
    public void write() {
        store.put(file(), Content.of(prefix() + table.revision() + "\n"));
    }

    /** Stores the table's revision if the mark has a higher one. */
    public void lower() {
        if (read().orElse(table.revision()) > table.revision()) {
            write();
        }
    }

    public void delete() {
        store.delete(file());
    }

    OptionalLong read() {
        Location file = file();
        if (store.stat(file).isEmpty()) {
            return OptionalLong.empty();
        }
        try (InputStream bytes = store.read(file)) {
            String text = new String(bytes.readNBytes(MAX_BYTES), StandardCharsets.UTF_8);
            return text.startsWith(prefix())
                    ? OptionalLong.of(
                            Long.parseLong(text.substring(prefix().length()).strip()))
                    : OptionalLong.empty();
        } catch (NumberFormatException e) {
            throw CatalogException.invalid("The file " + Text.quote(file) + " is damaged: it should hold a number.");
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error("The server could not read " + Text.quote(file) + ".", e);
        }
    }

    private String prefix() {
        return table.isAdopted() ? table.id() + " " : "";
    }
}
