package dev.sluice.log.read;

import dev.sluice.log.kernel.StoreFileIo;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Limits;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.internal.files.ParsedLogData;
import io.delta.kernel.utils.FileStatus;
import jakarta.inject.Singleton;
import java.util.List;

/** Opens a table's Delta log, including the ratified commits that are not yet published. */
@Singleton
public final class DeltaLogs {
    private final ObjectStores stores;
    private final Limits limits;
    private final PublishedHeaders headers = new PublishedHeaders();

    public DeltaLogs(ObjectStores stores, Limits limits) {
        this.stores = stores;
        this.limits = limits;
    }

    /**
     * The latest version: for a managed table the last ratified one, for any other the last in its log. Unlike a snapshot, it
     * can be read whatever features the table has.
     */
    public LogHead head(TableState table) {
        if (table.isManaged()) {
            return headers.follow(table, stores.open(table)).head(limits);
        }
        LogFollower log = LogFollower.open(stores.open(table));
        if (log.isCatalogManaged()) {
            throw catalogManaged(table);
        }
        return log.head(limits);
    }

    /** Fails only if an external table's log is catalog-managed. A missing, damaged or unreachable log passes. */
    public void requireNotCatalogManaged(TableState table) {
        if (CatalogException.unless(
                        kind -> true, () -> LogFollower.open(stores.open(table)).isCatalogManaged())
                .orElse(false)) {
            throw catalogManaged(table);
        }
    }

    /** A version of a managed table. */
    public SnapshotActions snapshot(TableState table, long version) {
        ObjectStore store = stores.open(table);
        try {
            return new SnapshotActions(store, throughCatalog(table).atVersion(version));
        } catch (CatalogException e) {
            if (!(e.getCause() instanceof IllegalArgumentException cause
                    && String.valueOf(cause.getMessage()).startsWith("Should not provide maxCatalogVersion"))) {
                throw e;
            }
            // The version is from before the table's adoption, and so is published.
            return SnapshotActions.ofPlainLog(store, table.location(), version);
        }
    }

    /** The latest version of any Delta table, for Kernel to scan. */
    public SnapshotBuilder latest(TableState table) {
        return table.isManaged()
                ? throughCatalog(table)
                : TableManager.loadSnapshot(StoreFileIo.path(table.location()));
    }

    public CommitFiles commits(TableState table) {
        return new CommitFiles(stores.open(table), table.log());
    }

    public static CatalogException catalogManaged(TableState table) {
        return CatalogException.invalid("The Delta log at " + Text.quote(table.location())
                + " is catalog-managed, so it cannot be an external table: only the catalog that manages it knows its"
                + " latest commits. Use it through that catalog, take it over, or register an export of it.");
    }

    private static SnapshotBuilder throughCatalog(TableState table) {
        List<ParsedLogData> unpublished = table.log().unpublished().stream()
                .map(commit -> ParsedLogData.forFileStatus(FileStatus.of(
                        StoreFileIo.path(TableLayout.stagedCommit(table.location(), commit)),
                        commit.fileSize(),
                        commit.fileModificationTimestamp())))
                .toList();
        return TableManager.loadSnapshot(StoreFileIo.path(table.location()))
                .withLogData(unpublished)
                .withMaxCatalogVersion(table.log().latest().version());
    }
}
