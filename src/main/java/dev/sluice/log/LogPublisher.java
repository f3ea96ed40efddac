package dev.sluice.log;

import dev.sluice.catalog.CommitSettings;
import dev.sluice.catalog.PublishedLog;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jboss.logging.Logger;

/** Copies ratified commits into the published log, and checks the copies that writers made. */
@Singleton
public final class LogPublisher implements PublishedLog {
    private static final Logger LOG = Logger.getLogger(LogPublisher.class);

    private final ObjectStores stores;
    private final boolean reachesStorage;

    LogPublisher(ObjectStores stores, CommitSettings settings) {
        this.stores = stores;
        this.reachesStorage = settings.verify();
    }

    /** Publishes the backlog in order, and tells of each version once it is in the log. */
    public void publish(TableState table, LongConsumer published) {
        ObjectStore store = stores.open(table.location());
        for (StagedCommit commit : table.log().unpublished()) {
            Location target = TableLayout.publishedCommit(store.root(), commit.version());
            boolean written = store.stat(target).isEmpty() && store.putIfAbsent(target, ratifiedBytes(store, commit));
            if (!written && !isCopied(store, commit)) {
                throw CatalogException.invalid("The file " + Text.quote(target) + " is not the ratified commit "
                        + Text.quote(commit.fileName()) + ". Delete it, and the server publishes the right one.");
            }
            published.accept(commit.version());
        }
    }

    @Override
    public long confirm(TableState table, long reported) {
        if (!reachesStorage) {
            return reported;
        }
        ObjectStore store = stores.open(table.location());
        long confirmed = table.log().publishedVersion();
        for (StagedCommit commit : table.log().unpublished()) {
            if (commit.version() > reported || !isPublished(store, commit)) {
                break;
            }
            confirmed = commit.version();
        }
        return confirmed;
    }

    @Override
    public long relieve(TableState table) {
        AtomicLong published = new AtomicLong(table.log().publishedVersion());
        try {
            if (reachesStorage) {
                publish(table, published::set);
            }
        } catch (CatalogException e) {
            LOG.debugf(e, "The publishing task of table %s reports this failure", table.id());
        }
        return published.get();
    }

    @Override
    public Optional<Boolean> holds(TableState table, StagedCommit commit) {
        if (!reachesStorage) {
            return Optional.empty();
        }
        ObjectStore store = stores.open(table.location());
        boolean bothExist =
                store.stat(TableLayout.stagedCommit(store.root(), commit)).isPresent()
                        && store.stat(TableLayout.publishedCommit(store.root(), commit.version()))
                                .isPresent();
        return bothExist ? Optional.of(hasSameActions(store, commit)) : Optional.empty();
    }

    private static Content ratifiedBytes(ObjectStore store, StagedCommit commit) {
        Location staged = TableLayout.stagedCommit(store.root(), commit);
        if (!isIntact(store, commit)) {
            throw lost(store, commit);
        }
        return new Content(commit.fileSize(), () -> store.read(staged));
    }

    private static boolean isIntact(ObjectStore store, StagedCommit commit) {
        return store.stat(TableLayout.stagedCommit(store.root(), commit))
                .filter(file -> file.size() == commit.fileSize())
                .isPresent();
    }

    private static CatalogException lost(ObjectStore store, StagedCommit commit) {
        return CatalogException.invalid(
                "The ratified file " + Text.quote(TableLayout.stagedCommit(store.root(), commit))
                        + " was deleted or changed. Put it back, so that it can be published.");
    }

    /** Rival commits are often of one size, so the size settles it only where the staged file is no longer there to compare. */
    private static boolean isCopied(ObjectStore store, StagedCommit commit) {
        if (isIntact(store, commit)) {
            return hasSameActions(store, commit);
        }
        if (isPublished(store, commit)) {
            return true;
        }
        // The published file may be the only copy, so nobody must be told to delete it.
        throw lost(store, commit);
    }

    /** A writer may copy line by line, and so change the size without changing the meaning. */
    private static boolean isPublished(ObjectStore store, StagedCommit commit) {
        return store.stat(TableLayout.publishedCommit(store.root(), commit.version()))
                .filter(file -> file.size() == commit.fileSize() || hasSameActions(store, commit))
                .isPresent();
    }

    private static boolean hasSameActions(ObjectStore store, StagedCommit commit) {
        try (Actions staged = new Actions(store, TableLayout.stagedCommit(store.root(), commit));
                Actions published = new Actions(store, TableLayout.publishedCommit(store.root(), commit.version()))) {
            while (staged.hasNext()) {
                if (!published.hasNext() || !staged.next().equals(published.next())) {
                    return false;
                }
            }
            return !published.hasNext();
        } catch (CatalogException e) {
            if (e.kind().isRefusal()) {
                return false;
            }
            throw e;
        }
    }
}
