package dev.sluice.log.read;

import static dev.sluice.log.read.Actions.unlessUnreadable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Location;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The commit files in one table's published log, and how they compare with staged ones. */
public final class PublishedFiles {
    private static final int BLOCK_BYTES = 4096;

    /** How the file published at a staged commit's version compares with that commit. */
    public enum Match {
        ABSENT,
        SAME,
        OTHER,
        /** The staged file is gone or changed, and the published one has its timestamp but not its size. */
        UNDECIDED
    }

    private final ObjectStore store;
    private final Location table;

    public PublishedFiles(ObjectStore store) {
        this(store, store.root());
    }

    /** For a table somewhere below the store's root. */
    public PublishedFiles(ObjectStore store, Location table) {
        this.store = store;
        this.table = table;
    }

    public boolean has(long version) {
        return store.stat(published(version)).isPresent();
    }

    /** The highest published version, if it is this one or a later one. */
    public OptionalLong latestFrom(long version) {
        try (Stream<LogFile> files = LogFile.publishedFrom(store, table, version)) {
            return files.filter(LogFile::isCommit).mapToLong(LogFile::version).max();
        }
    }

    /** Competing commits often have equal sizes, so size alone never decides. An exact copy costs one read of each. */
    public Match match(StagedCommit commit) {
        if (hasSameBytes(commit)) {
            return Match.SAME;
        }
        Optional<ObjectStore.Entry> published = store.stat(published(commit.version()));
        if (published.isEmpty()) {
            return Match.ABSENT;
        }
        if (isStagedIntact(commit)) {
            // A writer may copy line by line, and so change the bytes without changing the meaning.
            if (hasSameActions(commit)) {
                return Match.SAME;
            }
            // The staged file may have been deleted during the comparison.
            if (isStagedIntact(commit)) {
                return Match.OTHER;
            }
        }
        if (commitInfo(commit.version()).path("inCommitTimestamp").asLong() != commit.timestamp()) {
            return Match.OTHER;
        }
        return published.get().size() == commit.fileSize() ? Match.SAME : Match.UNDECIDED;
    }

    /** The first action of a published version. Empty if the file is absent, or does not begin with a {@code commitInfo}. */
    public JsonNode commitInfo(long version) {
        return Actions.commitInfoIfReadable(() -> new Actions(store, published(version)));
    }

    /** Empty if the version has no {@link #commitInfo} that names one. */
    public String operation(long version) {
        return commitInfo(version).path("operation").asText();
    }

    /** Whether the published file may be this commit, or an earlier attempt at the same transaction. */
    public boolean isSameTransaction(StagedCommit commit) {
        Match match = match(commit);
        if (match != Match.OTHER) {
            return match != Match.ABSENT;
        }
        JsonNode transaction = commitInfo(commit.version()).path("txnId");
        return transaction.isTextual()
                && transaction.equals(Actions.commitInfoIfReadable(() -> new Actions(store, staged(commit)))
                        .path("txnId"));
    }

    /** Copies a staged file to its version. False if that is taken, or if the staged file is gone or has another size. */
    public boolean publish(StagedCommit commit) {
        return isStagedIntact(commit)
                && store.putIfAbsent(
                        published(commit.version()), new Content(commit.fileSize(), () -> store.read(staged(commit))));
    }

    public boolean isStagedIntact(StagedCommit commit) {
        return store.stat(staged(commit))
                .filter(file -> file.size() == commit.fileSize())
                .isPresent();
    }

    private boolean hasSameBytes(StagedCommit commit) {
        Location file = published(commit.version());
        return unlessUnreadable(
                () -> {
                    try (InputStream published = store.read(file);
                            InputStream staged = store.read(staged(commit))) {
                        long size = 0;
                        byte[] block;
                        do {
                            block = staged.readNBytes(BLOCK_BYTES);
                            if (!Arrays.equals(block, published.readNBytes(BLOCK_BYTES))) {
                                return false;
                            }
                            size += block.length;
                        } while (block.length == BLOCK_BYTES);
                        return size == commit.fileSize();
                    } catch (IOException e) {
                        throw Actions.failure(file, e);
                    }
                },
                false);
    }

    private boolean hasSameActions(StagedCommit commit) {
        return unlessUnreadable(
                () -> {
                    try (Actions staged = new Actions(store, staged(commit));
                            Actions published = new Actions(store, published(commit.version()))) {
                        while (staged.hasNext()) {
                            if (!published.hasNext() || !staged.next().equals(published.next())) {
                                return false;
                            }
                        }
                        return !published.hasNext();
                    }
                },
                false);
    }

    private Location staged(StagedCommit commit) {
        return TableLayout.stagedCommit(table, commit);
    }

    private Location published(long version) {
        return TableLayout.publishedCommit(table, version);
    }
}
