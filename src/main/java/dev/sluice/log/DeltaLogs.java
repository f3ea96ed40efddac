package dev.sluice.log;

import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStores;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.internal.files.ParsedLogData;
import io.delta.kernel.utils.FileStatus;
import jakarta.inject.Singleton;
import java.util.List;

/** Opens the logs of tables. */
@Singleton
public final class DeltaLogs {
    private final ObjectStores stores;

    public DeltaLogs(ObjectStores stores) {
        this.stores = stores;
    }

    /** The latest version: for a managed table the last ratified one, for any other the last in its log. */
    public LogSnapshot snapshot(TableState table) {
        return LogSnapshot.build(stores.open(table.location()), builder(table));
    }

    public LogSnapshot snapshot(TableState table, long version) {
        return LogSnapshot.build(stores.open(table.location()), builder(table).atVersion(version));
    }

    public CommitFiles commits(TableState table) {
        return new CommitFiles(stores.open(table.location()), table.log());
    }

    private static SnapshotBuilder builder(TableState table) {
        SnapshotBuilder builder = TableManager.loadSnapshot(StoreFileIo.path(table.location()));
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
}
