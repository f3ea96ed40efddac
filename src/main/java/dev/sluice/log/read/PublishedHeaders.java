package dev.sluice.log.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.LogState;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStore;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Remembers where the last reading of a managed table's log ended. Without it, a table that often changes its metadata and has no
 * checkpoints would be read from its start each time. Only published versions count, because a failover can undo the others.
 */
final class PublishedHeaders {
    /** Beyond this, a checkpoint is probably nearer. */
    private static final int MOST_COMMITS_BEHIND = 100;

    private static final int MAX_CHARACTERS = 2 << 20;

    /** What the protocol and the trees weigh in even the smallest table, as characters. */
    private static final int OVERHEAD = 2_000;

    /** A release may change a published version, so each adoption starts afresh. */
    private record Log(
            UUID tableId, Location location, @Nullable String adoptedAt) {}

    private record Header(long version, HeaderActions actions) {
        boolean leadsTo(LogState log) {
            return version <= log.latest().version() && log.publishedVersion() - version <= MOST_COMMITS_BEHIND;
        }
    }

    private final Cache<Log, Header> headers = Caffeine.newBuilder()
            .maximumWeight(MAX_CHARACTERS)
            .<Log, Header>weigher((log, header) ->
                    OVERHEAD + header.actions().get("metaData").toString().length())
            .build();

    /** Reads up to the last version that the catalog has ratified. */
    LogFollower follow(TableState table, ObjectStore store) {
        Log key = new Log(
                table.id(), table.location(), table.metadata().properties().get(ManagedContract.ADOPTED_AT));
        long published = table.log().publishedVersion();
        LogFollower log = Optional.ofNullable(headers.getIfPresent(key))
                .filter(header -> header.leadsTo(table.log()))
                .map(header -> LogFollower.resume(
                        store, header.version(), header.actions().copy()))
                // A clean-up may have deleted the commits between.
                .flatMap(earlier -> CatalogException.unless(
                        ErrorKind.NOT_FOUND::equals, () -> earlier.readPublishedThrough(published)))
                .orElseGet(() -> LogFollower.at(store, published));
        headers.put(key, new Header(log.version(), log.header().copy()));
        log.readRatified(table.log());
        return log;
    }
}
