package dev.sluice.log.publish;

import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.commit.PublishedLog;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.log.read.PublishedFiles.Match;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.LogState;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Publishes ratified commits, verifies those that writers published, and detects foreign files in the log. */
@Singleton
public final class LogPublisher implements PublishedLog {
    private static final Logger LOG = Logger.getLogger(LogPublisher.class);

    private final ObjectStores stores;
    private final StorageAhead ahead;
    private final boolean reachesStorage;

    LogPublisher(ObjectStores stores, StorageAhead ahead, CommitSettings settings) {
        this.stores = stores;
        this.ahead = ahead;
        this.reachesStorage = settings.verify();
    }

    /** Publishes the backlog in order, and reports each version to the consumer once it is in the log. */
    public void publish(TableState table, LongConsumer published) {
        ObjectStore store = stores.open(table);
        PublishedFiles files = new PublishedFiles(store);
        LogState log = table.log();
        if (!log.unpublished().isEmpty()
                && isCleanedUpPast(files, log)
                && mark(table, log.latest().version() + 1)) {
            throw StorageAhead.refusal(table);
        }
        for (StagedCommit commit : log.unpublished()) {
            boolean written = !files.has(commit.version()) && files.publish(commit);
            if (!written && !isPublished(files, table, commit)) {
                throw CatalogException.invalid(
                        "The ratified file " + Text.quote(TableLayout.stagedCommit(store.root(), commit))
                                + " was deleted or changed. Put it back, so that it can be published.");
            }
            published.accept(commit.version());
        }
    }

    @Override
    public boolean requireNotAhead(TableState table, @Nullable StagedCommit commit) {
        LogState log = table.log();
        if (!reachesStorage || !table.isManaged() || (commit != null && commit.version() <= log.publishedVersion())) {
            return true;
        }
        PublishedFiles files = new PublishedFiles(stores.open(table));
        long next = log.latest().version() + 1;
        long version = commit == null ? next : commit.version();
        StagedCommit ratified = log.unpublishedAt(version).orElse(null);
        boolean isResend =
                commit != null && ratified != null && ratified.fileName().equals(commit.fileName());
        boolean exists = files.has(version);
        if (isResend && !exists && ahead.isMarked(table.id())) {
            throw undecided(table);
        }
        boolean isAhead = ratified != null
                ? exists && files.match(ratified) == Match.OTHER
                : exists
                        || (version > next && files.has(next))
                        // With a backlog, the publishing task makes this second check instead.
                        || (log.unpublished().isEmpty() && isCleanedUpPast(files, log));
        if (!isAhead) {
            return true;
        }
        if (!mark(table, Math.min(version, next))) {
            return false;
        }
        throw isResend || (commit != null && files.isSameTransaction(commit))
                ? undecided(table)
                : StorageAhead.refusal(table);
    }

    @Override
    public long confirm(TableState table, long reported) {
        if (!reachesStorage) {
            return reported;
        }
        PublishedFiles files = new PublishedFiles(stores.open(table));
        long confirmed = table.log().publishedVersion();
        for (StagedCommit commit : table.log().unpublished()) {
            if (commit.version() > reported || !isPublished(files, table, commit)) {
                break;
            }
            confirmed = commit.version();
        }
        return confirmed;
    }

    @Override
    public long publishBacklog(TableState table) {
        return reachesStorage ? publishUntil(table, kind -> true) : table.log().publishedVersion();
    }

    /** Publishes the backlog up to a failure of a tolerated kind, and returns the version that the log then reaches. */
    public long publishUntil(TableState table, Predicate<ErrorKind> tolerated) {
        AtomicLong published = new AtomicLong(table.log().publishedVersion());
        try {
            publish(table, published::set);
        } catch (CatalogException e) {
            if (!tolerated.test(e.kind())) {
                throw e;
            }
            LOG.debugf(e, "The backlog of table %s is published only up to version %d", table.id(), published.get());
        }
        return published.get();
    }

    @Override
    public Optional<Boolean> holds(TableState table, StagedCommit commit) {
        if (!reachesStorage) {
            return Optional.empty();
        }
        PublishedFiles files = new PublishedFiles(stores.open(table));
        return files.isStagedIntact(commit) && files.has(commit.version())
                ? Optional.of(files.isSameTransaction(commit))
                : Optional.empty();
    }

    /** Fails if a different file is published at the commit's version. */
    private boolean isPublished(PublishedFiles files, TableState table, StagedCommit commit) {
        Match match = files.match(commit);
        if (match == Match.OTHER) {
            mark(table, commit.version());
            throw StorageAhead.refusal(table);
        }
        return match == Match.SAME;
    }

    /** Log clean-up deletes the oldest files first: if the next version is gone, so is the last published one. */
    private static boolean isCleanedUpPast(PublishedFiles files, LogState log) {
        return !files.has(log.publishedVersion())
                && files.latestFrom(log.latest().version() + 1).isPresent();
    }

    private boolean mark(TableState table, long version) {
        boolean marked = ahead.mark(table, version);
        if (marked) {
            LOG.warnf("Table %s, version %d: %s", table.id(), version, StorageAhead.explanation(table));
        }
        return marked;
    }

    /** A 503, because a 4xx promises that nothing was stored, and the writer would commit the same rows again. */
    private static CatalogException undecided(TableState table) {
        return ErrorKind.UNAVAILABLE.error(StorageAhead.explanation(table));
    }
}
