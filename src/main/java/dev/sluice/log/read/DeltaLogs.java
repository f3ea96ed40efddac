package dev.sluice.log.read;

import dev.sluice.log.kernel.StoreFileIo;
import dev.sluice.model.CatalogException;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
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
public record DeltaLogs(ObjectStores stores) {
    /** The latest version: for a managed table the last ratified one, for any other the last in its log. */
    public LogSnapshot snapshot(TableState table) {
        return build(table, builder(table));
    }

    public LogSnapshot snapshot(TableState table, long version) {
        try {
            return build(table, builder(table).atVersion(version));
        } catch (CatalogException e) {
            if (!LogSnapshot.meansNotCatalogManaged(e.getCause())) {
                throw e;
            }
            // The version is from before the table's adoption, and so is published.
            return LogSnapshot.ofExternal(stores.open(table), byPath(table).atVersion(version));
        }
    }

    /** Fails only if an external table's log is catalog-managed. A missing, damaged or unreachable log passes. */
    public void requireNotCatalogManaged(TableState table) {
        try {
            snapshot(table);
        } catch (CatalogException e) {
            if (LogSnapshot.meansCatalogManaged(e.getCause())) {
                throw e;
            }
        }
    }

    public CommitFiles commits(TableState table) {
        return new CommitFiles(stores.open(table), table.log());
    }

    private LogSnapshot build(TableState table, SnapshotBuilder builder) {
        ObjectStore store = stores.open(table);
        return table.isManaged() ? LogSnapshot.build(store, builder) : LogSnapshot.ofExternal(store, builder);
    }

    private static SnapshotBuilder builder(TableState table) {
        SnapshotBuilder builder = byPath(table);
        if (!table.isManaged()) {
            return builder;
        }
        List<ParsedLogData> unpublished = table.log().unpublished().stream()
                .map(commit -> ParsedLogData.forFileStatus(FileStatus.of(
                        StoreFileIo.path(TableLayout.stagedCommit(table.location(), commit)),
                        commit.fileSize(),
                        commit.fileModificationTimestamp())))
                .toList();
        return builder.withLogData(unpublished)
                .withMaxCatalogVersion(table.log().latest().version());
    }

    private static SnapshotBuilder byPath(TableState table) {
        return TableManager.loadSnapshot(StoreFileIo.path(table.location()));
    }
}
