package dev.sluice.adoption;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.access.Permit;
import dev.sluice.adoption.AdoptedVersion.Look;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.commit.RecentAdoptions;
import dev.sluice.log.publish.LogPublisher;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Looks at an adoption's commit whenever the table takes another. If it is still there once that other one is published, every
 * writer by path finds the newer version taken, whatever happens to the adoption later.
 */
@Singleton
final class AdoptionWatch implements RecentAdoptions {
    /** No write of one file should last this long. */
    private static final Duration LONGEST_STALL = Duration.ofDays(1);

    static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    private final WatchedVersions watched;
    private final ObjectStores stores;
    private final LogPublisher publisher;
    private final Clock clock;
    private final boolean reachesStorage;

    /** Each table's adoption, once it is so old that a look now and then is enough. */
    private final Cache<UUID, AdoptedVersion> settled = Caffeine.newBuilder()
            .maximumSize(20_000)
            .expireAfterWrite(LONGEST_PAUSE)
            .build();

    AdoptionWatch(
            WatchedVersions watched,
            ObjectStores stores,
            LogPublisher publisher,
            Clock clock,
            CommitSettings settings) {
        this.watched = watched;
        this.stores = stores;
        this.publisher = publisher;
        this.clock = clock;
        this.reachesStorage = settings.verify();
    }

    @Override
    public void requireIntact(TableState table) {
        if (isUnsettled(table)) {
            checkExposure(table);
        }
    }

    @Override
    public void requireSafeToDelete(TableState table) {
        if (AdoptedVersion.of(table).isPresent() && awaitsStalledWriters(table)) {
            throw CatalogException.invalid(
                    "The table " + Text.quote(table.name()) + " was adopted less than a day ago."
                            + " Until then the server deletes none of its files, which a stalled writer by path may still need.");
        }
    }

    @Override
    public boolean publishIfExposed(TableState table) {
        try {
            if (!isUnsettled(table)) {
                return false;
            }
            publisher.publish(table, version -> {});
            requireIntact(table);
            return true;
        } catch (CatalogException e) {
            throw ErrorKind.COMMIT_STATE_UNKNOWN.error("The commit is ratified, but not safe. " + e.getMessage(), e);
        }
    }

    /** Fails if any of the table's adoptions was overwritten. Returns whether one still could be. */
    boolean checkExposure(TableState table) {
        List<Look> looks = looks(table).toList();
        if (looks.stream().anyMatch(Look::isOverwritten)) {
            settled.invalidate(table.id());
            throw CatalogException.invalid(Warnings.overwritten(table));
        }
        boolean isExposed = looks.stream()
                .flatMap(look -> look.writtenAt().stream())
                .anyMatch(time -> clock.millis() - time <= LONGEST_STALL.toMillis());
        if (!isExposed) {
            AdoptedVersion.of(table).ifPresent(version -> settled.put(table.id(), version));
        }
        return isExposed;
    }

    /** The same, but false where the server has stopped every stalled writer. */
    boolean awaitsStalledWriters(TableState table) {
        return checkExposure(table) && AdoptedVersion.canBeOverwritten(table);
    }

    /** The writes that no release has dealt with, the latest first. */
    List<LateWrite> lateWrites(TableState table) {
        return looks(table).flatMap(look -> look.lateWrite().stream()).toList();
    }

    /** The copy of each saved write that writers by path have since cleaned out of the log, by its version. */
    Map<Long, Location> cleanedWrites(TableState table) {
        Map<Long, Location> copies = new TreeMap<>();
        for (long version : reachesStorage ? watched.of(table.id()) : List.<Long>of()) {
            ObjectStore store = stores.open(table);
            if (!new PublishedFiles(store).has(version)) {
                SavedWrite.find(store, version).ifPresent(copy -> copies.put(version, copy));
            }
        }
        return copies;
    }

    void stop(Permit<?> permit, long version) {
        watched.stopWatching(permit, version);
    }

    private boolean isUnsettled(TableState table) {
        return AdoptedVersion.of(table)
                .filter(version -> reachesStorage && !version.equals(settled.getIfPresent(table.id())))
                .isPresent();
    }

    /** An earlier adoption can be overwritten after its release, so the watched ones count too. */
    private Stream<Look> looks(TableState table) {
        List<Long> watchedVersions = watched.of(table.id());
        return Stream.concat(
                        AdoptedVersion.of(table).stream(),
                        watchedVersions.stream().map(AdoptedVersion::new))
                .filter(version -> reachesStorage)
                .distinct()
                .sorted(Comparator.comparingLong(AdoptedVersion::number).reversed())
                .map(version -> version.look(table, stores.open(table), watchedVersions.contains(version.number())));
    }
}
