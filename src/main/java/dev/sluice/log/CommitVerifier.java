package dev.sluice.log;

import dev.sluice.catalog.CommitSettings;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableObserver;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.LogState;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** Refuses a commit that readers could not use. Once ratified, one such commit would break its table for good. */
@Singleton
@Priority(1000)
final class CommitVerifier implements TableObserver {
    /** The end of the year 9999. A later time is in the wrong unit, and no correct one could follow it. */
    private static final long LATEST_TIMESTAMP = 253_402_300_799_999L;

    private final ObjectStores stores;
    private final boolean enabled;

    CommitVerifier(ObjectStores stores, CommitSettings settings) {
        this.stores = stores;
        this.enabled = settings.verify();
    }

    @Override
    public List<Task> beforeStoring(TableEvent event) {
        TableState table = event.table();
        StagedCommit commit = event.commit();
        if (enabled && table.isManaged() && event.kind() == TableEvent.Kind.CREATE) {
            ObjectStore store = stores.open(table.location());
            Location first = TableLayout.publishedCommit(store.root(), 0);
            requireMilliseconds(table.log().latest().timestamp());
            requirePresent(store, first);
            CommitScan.of(store, first);
            // On local disk Spark cannot commit to a table whose creator left this folder out.
            store.createFolder(TableLayout.stagingFolder(store.root()));
        } else if (enabled && commit != null) {
            verify(
                    stores.open(table.location()),
                    Objects.requireNonNull(event.before()).log(),
                    table,
                    commit);
        }
        return List.of();
    }

    private static void verify(ObjectStore store, LogState log, TableState after, StagedCommit commit) {
        requireMilliseconds(commit.timestamp());
        long previous = log.latest().timestamp();
        if (commit.timestamp() <= previous && commit.timestamp() <= loggedTimestamp(store, log)) {
            throw CatalogException.invalid("The commit's timestamp " + commit.timestamp() + " must be after " + previous
                    + ", that of version " + log.latest().version() + ".");
        }
        Location file = TableLayout.stagedCommit(store.root(), commit);
        CommitScan scan = scan(store, file, commit.fileSize());
        scan.requireContract(Objects.requireNonNull(after.storage().contract()), after.id());
        DuckDbAppends.check(scan.engineInfo(), after.metadata(), () -> new Actions(store, file));
    }

    /** A sound file costs one request to its store. A refused one costs a second, to tell the first thing wrong with it. */
    private static CommitScan scan(ObjectStore store, Location file, long statedSize) {
        CommitScan scan;
        try {
            scan = CommitScan.of(store, file);
        } catch (CatalogException e) {
            if (e.kind().isRefusal()) {
                requireSize(file, requirePresent(store, file).size(), statedSize);
            }
            throw e;
        }
        requireSize(file, scan.size(), statedSize);
        return scan;
    }

    private static void requireSize(Location file, long size, long statedSize) {
        if (size != statedSize) {
            throw CatalogException.invalid("The commit file " + Text.quote(file) + " has a size of " + size
                    + " bytes, not the " + statedSize + " that the request gives.");
        }
    }

    /** Writers go by the file. If the previous one told the catalog a later time, that must not lock them out. */
    private static long loggedTimestamp(ObjectStore store, LogState log) {
        try {
            return new CommitFiles(store, log)
                    .version(log.latest().version())
                    .commitInfo()
                    .path("inCommitTimestamp")
                    .asLong(log.latest().timestamp());
        } catch (CatalogException e) {
            if (e.kind().isRefusal()) {
                return log.latest().timestamp();
            }
            throw e;
        }
    }

    private static void requireMilliseconds(long timestamp) {
        if (timestamp > LATEST_TIMESTAMP) {
            throw CatalogException.invalid(
                    "The commit's timestamp " + timestamp + " lies past the year 9999. Give it in milliseconds.");
        }
    }

    private static ObjectStore.Entry requirePresent(ObjectStore store, Location file) {
        return store.stat(file)
                .orElseThrow(() -> CatalogException.invalid("The commit file " + Text.quote(file)
                        + " does not exist. Write it before you send the request."));
    }
}
