package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.DataFile;
import dev.sluice.log.read.LogFile;
import dev.sluice.model.LogState;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import java.net.URI;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A write by path that has overwritten an adoption's commit. Its writer was told that it succeeded, so a release keeps it. */
record LateWrite(ObjectStore store, long version) {
    /** Deletes the checkpoints and checksums that sum the log up without this write. Read the log without them first. */
    void uncover() {
        store.delete(TableLayout.lastCheckpoint(store.root()));
        try (Stream<LogFile> files = LogFile.published(store)) {
            files.filter(file -> file.isCompacted() || (file.version() >= version && !file.isCommit()))
                    .forEach(file -> store.delete(file.entry().location()));
        }
    }

    /** The commits after it were made without it, so no writer has looked for conflicts. */
    List<String> warnings(LogState log) {
        CommitFiles commits = new CommitFiles(store, log);
        Footprint own = Footprint.of(commits.published(version));
        Stream<String> conflict = LongStream.rangeClosed(
                        version + 1, log.latest().version())
                .filter(later -> own.conflictsWith(Footprint.of(commits.version(later))))
                .limit(1)
                .mapToObj(later -> Warnings.conflictWithLateWrite(version, later));
        return Stream.concat(Stream.of(Warnings.lateWrite(version)), conflict).toList();
    }

    private record Footprint(Set<URI> removedFiles, boolean changesMetadata) {
        static Footprint of(Actions commit) {
            Set<URI> removed = new HashSet<>();
            boolean changesMetadata = false;
            try (commit) {
                while (commit.hasNext()) {
                    JsonNode action = commit.next();
                    changesMetadata |= action.hasNonNull("metaData");
                    if (action.hasNonNull("remove")) {
                        removed.add(DataFile.uriOf(action.at("/remove/path").asText()));
                    }
                }
            }
            return new Footprint(removed, changesMetadata);
        }

        boolean conflictsWith(Footprint later) {
            return changesMetadata || !Collections.disjoint(removedFiles, later.removedFiles);
        }
    }
}
