package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.DataFile;
import dev.sluice.log.read.LogFile;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.net.URI;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * A write by path that has overwritten an adoption's commit. Its writer was told that it succeeded, so it must be kept.
 *
 * @param lastSound no checkpoint up to this version is outdated
 */
record LateWrite(ObjectStore store, long version, long lastSound) {
    private static final Logger LOG = Logger.getLogger(LateWrite.class);

    /** The whole published log, read without the checkpoints that hide this write. */
    LogFollower replay() {
        long latest = new PublishedFiles(store).latestFrom(version).orElse(version);
        LogFollower log = LogFollower.at(store, lastSound);
        log.readPublished();
        if (log.version() < latest) {
            throw CatalogException.invalid("The Delta log at " + Text.quote(store.root()) + " lacks version "
                    + (log.version() + 1) + ", so it cannot be read with the write in version " + version + ".");
        }
        return log;
    }

    /** If it is not, a release has dealt with it already, or the folder now holds another table. */
    boolean isFollowedByRelease() {
        PublishedFiles files = new PublishedFiles(store);
        return LongStream.rangeClosed(version + 1, files.latestFrom(version).orElse(version))
                .anyMatch(later ->
                        files.commitInfo(later).path("operation").asText().equals(CommitFile.RELEASE));
    }

    /** Deletes the files that sum the log up without this write. {@link #replay} must have shown that they are not needed. */
    void uncover(List<String> warnings) {
        LOG.warnf("In the log at %s: %s", Text.quote(store.root()), String.join(" ", warnings));
        store.delete(TableLayout.lastCheckpoint(store.root()));
        try (Stream<LogFile> files = LogFile.published(store)) {
            files.filter(file -> file.isCompacted() || (file.version() > lastSound && !file.isCommit()))
                    .forEach(file -> store.delete(file.entry().location()));
        }
    }

    /** The commits after it were made without it, so no writer has looked for conflicts. */
    List<String> warnings(LongFunction<Actions> commits, long latest) {
        Footprint own = Footprint.of(commits.apply(version));
        Stream<String> conflict = LongStream.rangeClosed(version + 1, latest)
                .filter(later -> own.conflictsWith(Footprint.of(commits.apply(later))))
                .limit(1)
                .mapToObj(later -> Warnings.conflictWithLateWrite(version, later));
        return Stream.concat(Stream.of(Warnings.lateWrite(version)), conflict).toList();
    }

    /** @param streams the applications that number their batches */
    private record Footprint(Set<URI> removedFiles, Set<String> streams, boolean changesMetadata) {
        static Footprint of(Actions commit) {
            Set<URI> removed = new HashSet<>();
            Set<String> streams = new HashSet<>();
            boolean changesMetadata = false;
            try (commit) {
                while (commit.hasNext()) {
                    JsonNode action = commit.next();
                    changesMetadata |= action.hasNonNull("metaData") || action.hasNonNull("protocol");
                    if (action.hasNonNull("remove")) {
                        removed.add(DataFile.uriOf(action.at("/remove/path").asText()));
                    } else if (action.hasNonNull("txn")) {
                        streams.add(action.at("/txn/appId").asText());
                    }
                }
            }
            return new Footprint(removed, streams, changesMetadata);
        }

        boolean conflictsWith(Footprint other) {
            return changesMetadata
                    || other.changesMetadata
                    || !Collections.disjoint(removedFiles, other.removedFiles)
                    || !Collections.disjoint(streams, other.streams);
        }
    }
}
