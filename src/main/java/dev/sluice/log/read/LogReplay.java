package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.LogState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reconciles a managed table's log into the actions in force at one version. Kernel only finds and decodes the checkpoint,
 * because its own replay loses tombstones and {@code clusteringProvider}.
 */
public final class LogReplay {
    private final CommitFiles commits;
    private final long version;
    private final Checkpoint start;

    /** Fails if the log no longer holds the version. */
    public LogReplay(ObjectStore store, LogState log, long version) {
        this.commits = new CommitFiles(store, log);
        this.version = version;
        this.start = Checkpoint.atOrBefore(store, Math.min(version, log.publishedVersion()));
    }

    public long version() {
        return version;
    }

    /** The version of the checkpoint that the replay starts from, or -1 if there is none. */
    public long checkpointVersion() {
        return start.version();
    }

    /**
     * The newest action for each file, application and domain, with the protocol and the metadata. Tombstones are among
     * them. Memory grows with the actions since the checkpoint.
     */
    public Reconciled actions() {
        return new Reconciled();
    }

    public void forEach(Consumer<ObjectNode> consumer) {
        try (Reconciled actions = actions()) {
            actions.forEachRemaining(consumer);
        }
    }

    public void forEachFile(Consumer<DataFile> consumer) {
        forEach(action -> {
            if (action.get("add") instanceof ObjectNode add) {
                consumer.accept(DataFile.of(add));
            }
        });
    }

    /** Reads the commits from the newest to the oldest, and then the checkpoint. */
    public final class Reconciled implements Iterator<ObjectNode>, AutoCloseable {
        /** The commit that had the last word on each subject. */
        private final Map<List<Object>, Long> decidedIn = new HashMap<>();

        private long reading = version + 1;
        private @Nullable Actions commit;
        private @Nullable CheckpointActions checkpoint;
        private @Nullable ObjectNode next;

        private Reconciled() {}

        @Override
        public boolean hasNext() {
            while (next == null) {
                if (checkpoint != null) {
                    if (!checkpoint.hasNext()) {
                        return false;
                    }
                    takeFromCheckpoint(checkpoint.next());
                } else if (commit != null && commit.hasNext()) {
                    takeFromCommit(commit.next());
                } else {
                    openNextFile();
                }
            }
            return true;
        }

        @Override
        public ObjectNode next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            ObjectNode action = Objects.requireNonNull(next);
            next = null;
            // A log may give a property no value, which leaves it unset.
            if (action.get("metaData") instanceof ObjectNode metadata) {
                metadata.withObjectProperty("configuration").removeNulls();
            }
            return action;
        }

        @Override
        public void close() {
            if (commit != null) {
                commit.close();
            }
            if (checkpoint != null) {
                checkpoint.close();
            }
        }

        private void openNextFile() {
            close();
            commit = null;
            if (--reading > checkpointVersion()) {
                commit = commits.version(reading);
            } else {
                checkpoint = start.allActions();
            }
        }

        private void takeFromCommit(ObjectNode action) {
            List<Object> subject = subjectOf(action);
            if (subject.isEmpty()) {
                return;
            }
            Long decided = decidedIn.putIfAbsent(subject, reading);
            if (decided == null) {
                next = action;
            } else if (decided == reading) {
                // The protocol forbids this, and engines differ on which of the two counts.
                throw CatalogException.invalid(
                        "Version " + reading + " of the log has two actions for " + Text.quote(subject.get(1)) + ".");
            }
        }

        private void takeFromCheckpoint(ObjectNode action) {
            if (!decidedIn.containsKey(subjectOf(action))) {
                next = action;
            }
        }
    }

    /** What a later action must share with this one to replace it. Empty for an action that is no part of the state. */
    public static List<Object> subjectOf(ObjectNode action) {
        JsonNode file = action.hasNonNull("add") ? action.get("add") : action.path("remove");
        if (file.isObject()) {
            return List.of(
                    "file",
                    DataFile.uriOf(file.path("path").asText()),
                    file.at("/deletionVector/storageType").asText()
                            + file.at("/deletionVector/pathOrInlineDv").asText() + "@"
                            + file.at("/deletionVector/offset").asText(""));
        }
        if (action.hasNonNull("txn")) {
            return List.of("txn", action.at("/txn/appId").asText());
        }
        if (action.hasNonNull("domainMetadata")) {
            return List.of("domain", action.at("/domainMetadata/domain").asText());
        }
        if (action.hasNonNull("protocol")) {
            return List.of("table", "protocol");
        }
        return action.hasNonNull("metaData") ? List.of("table", "metaData") : List.of();
    }
}
