package dev.sluice.adoption;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.access.Permit;
import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.adoption.AdoptedVersion.Look;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.commit.RecentAdoptions;
import dev.sluice.log.publish.LogPublisher;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Looks at an adoption's commit whenever the table takes another. If it is still there once that other one is published, every
 * writer by path finds the newer version taken, whatever happens to the adoption later.
 */
@Singleton
final class AdoptionWatch implements RecentAdoptions {
    /** Delta's default retention: in any table, a vacuum may delete the files of a job that lasts longer. */
    static final Duration LONGEST_JOB = Duration.ofDays(7);

    /** Most stalls are far shorter, so only for this long does each commit pay for a look. */
    private static final Duration CLOSE_WATCH = Duration.ofDays(1);

    /** Covers a store's coarse times, and its servers' clocks. */
    private static final Duration STORE_CLOCK_MARGIN = Duration.ofMinutes(1);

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
            requireNoneOverwritten(table);
        }
    }

    @Override
    public void requireSafeToDelete(TableState table, MaintenanceOperation operation, Duration retention) {
        if (AdoptedVersion.of(table).isEmpty()) {
            return;
        }
        Optional<Long> latest = requireNoneOverwritten(table);
        Optional<Long> adoptedAt = whileWritersCanStall(table, () -> latest);
        // A stalled RESTORE may need files of any age.
        boolean isVacuum = operation == MaintenanceOperation.VACUUM;
        if (adoptedAt.isPresent() && (isVacuum || retention.compareTo(LONGEST_JOB) < 0)) {
            throw CatalogException.invalid(
                    "The table " + Text.quote(table.name()) + " was adopted less than a week ago,"
                            + " and a stalled writer by path may still need its files. Until "
                            + Instant.ofEpochMilli(adoptedAt.get()).plus(LONGEST_JOB)
                            + (isVacuum ? " it cannot be vacuumed." : " the retention must be at least 7 days."));
        }
    }

    @Override
    public Optional<Long> vacuumRefusedUntil(TableState table) {
        return recentAdoptionTime(table).map(time -> time + LONGEST_JOB.toMillis());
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

    /** Returns the time of the latest of the table's adoptions. */
    Optional<Long> requireNoneOverwritten(TableState table) {
        List<Look> looks = looks(table).toList();
        if (looks.stream().anyMatch(Look::isOverwritten)) {
            settled.invalidate(table.id());
            throw CatalogException.invalid(Warnings.overwritten(table));
        }
        Optional<Long> adoptedAt = latestTime(looks.stream());
        if (adoptedAt.filter(time -> isWithin(CLOSE_WATCH, time)).isEmpty()) {
            AdoptedVersion.of(table).ifPresent(version -> settled.put(table.id(), version));
        }
        return adoptedAt;
    }

    /** Nothing if the table is external, or no stalled writer can still commit. */
    Optional<SpareCopies> spareCopies(TableState table) {
        return recentAdoptionTime(table).map(time -> {
            ObjectStore store = stores.open(table);
            long version = AdoptedVersion.of(table).orElseThrow().number();
            // A late write has given the adoption's file its own time, but every stalled job began before the next
            // commit.
            long adoptedBy = store.stat(TableLayout.publishedCommit(store.root(), version + 1))
                    .map(next -> Math.min(time, next.modifiedAt()))
                    .orElse(time);
            return new SpareCopies(
                    store,
                    version,
                    clock.millis() - LONGEST_JOB.toMillis(),
                    adoptedBy + STORE_CLOCK_MARGIN.toMillis(),
                    Instant.ofEpochMilli(time).plus(LONGEST_JOB));
        });
    }

    /** The writes that no release has dealt with, the latest first. */
    List<LateWrite> lateWrites(TableState table) {
        return looks(table).flatMap(look -> look.lateWrite().stream()).toList();
    }

    /** Returns the warnings. For an external table they are all that a release can give, so each version's task ends here. */
    List<String> settleCleanedVersions(Permit<ReleaseTable> permit) {
        TableState table = permit.table();
        List<String> warnings = new ArrayList<>();
        for (long version : reachesStorage ? watched.of(table.id()) : List.<Long>of()) {
            CleanedVersion.find(stores.open(table), version).ifPresent(cleaned -> {
                warnings.addAll(cleaned.warnings());
                cleaned.putFilesBack(permit.action().dryRun()).ifPresent(warnings::add);
                if (!table.isManaged() && !permit.action().dryRun()) {
                    cleaned.saved().forEach(SavedWrite::save);
                    watched.stopWatching(permit, version);
                }
            });
        }
        return warnings;
    }

    private Optional<Long> recentAdoptionTime(TableState table) {
        return whileWritersCanStall(table, () -> latestTime(looks(table)));
    }

    /** Finding the adoption's time takes calls to storage, so it comes last. */
    private Optional<Long> whileWritersCanStall(TableState table, Supplier<Optional<Long>> adoptedAt) {
        return AdoptedVersion.of(table)
                .filter(adoption -> AdoptedVersion.canBeOverwritten(table.location()))
                .flatMap(adoption -> adoptedAt.get())
                .filter(time -> isWithin(LONGEST_JOB, time));
    }

    private boolean isWithin(Duration period, long time) {
        return clock.millis() - time <= period.toMillis();
    }

    private static Optional<Long> latestTime(Stream<Look> looks) {
        return looks.flatMap(look -> look.writtenAt().stream()).max(Comparator.naturalOrder());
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
