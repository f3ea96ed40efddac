package dev.sluice.catalog.commit;

import dev.sluice.model.CatalogException;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import java.util.UUID;

/**
 * The port that records which tables have published commits that the database does not know, as after its restore from a
 * backup. While a table is marked, its commits and metadata changes fail with {@link #refusal} on every replica.
 */
public interface StorageAhead {
    /**
     * Marks the table, because the published file of this version is unknown to {@code seen}. Returns false without marking
     * if the database knows the version by now, which means that {@code seen} was only out of date.
     */
    boolean mark(TableState seen, long version);

    boolean isMarked(UUID tableId);

    /** A 400, because Spark stops at that status and retries after any other. */
    static CatalogException refusal(TableState table) {
        return CatalogException.invalid(explanation(table));
    }

    static String explanation(TableState table) {
        return "The storage of table " + Text.quote(table.name())
                + " is ahead of the catalog: its published log holds commits that the database does not know, as after a"
                + " restore or a failover. It takes no writes until an administrator calls POST /api/sluice/v1/recover.";
    }
}
