package dev.sluice.adoption;

import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A write by path that has overwritten an adoption's commit. Its writer was told that it succeeded.
 *
 * @param lastSound no checkpoint up to this version is outdated
 */
record LateWrite(ObjectStore store, long version, long lastSound) {
    long latestPublished() {
        return new PublishedFiles(store).latestFrom(version).orElse(version);
    }

    /** If it is not, a release has dealt with it already, or the folder now holds another table. */
    boolean isFollowedByRelease() {
        PublishedFiles files = new PublishedFiles(store);
        return LongStream.rangeClosed(version + 1, latestPublished())
                .anyMatch(later ->
                        files.commitInfo(later).path("operation").asText().equals(CommitFile.RELEASE));
    }

    /** The staged copy of the commit that was overwritten. Attempts that died have left equivalent ones. */
    Optional<Location> adoption() {
        String prefix = TableLayout.padded(version) + ".";
        try (Stream<ObjectStore.Entry> staged = store.list(TableLayout.stagingFolder(store.root()), prefix)) {
            return staged.takeWhile(entry -> entry.location().fileName().startsWith(prefix))
                    .filter(entry -> AdoptedVersion.isAdoption(store, entry.location()))
                    .min(Comparator.comparingLong(ObjectStore.Entry::modifiedAt))
                    .map(ObjectStore.Entry::location);
        }
    }

    /** The whole published log, read without the later checkpoints, and with any replacement in this write's place. */
    LogFollower replay(Optional<Location> replacement) {
        long latest = latestPublished();
        LogFollower log = LogFollower.at(store, lastSound);
        replacement.ifPresent(log::read);
        log.readPublished();
        if (log.version() < latest) {
            throw CatalogException.invalid("The Delta log at " + Text.quote(store.root()) + " lacks version "
                    + (log.version() + 1) + ", so it cannot be read from version " + version + " on.");
        }
        return log;
    }
}
