package dev.sluice.adoption;

import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.log.read.PublishedFiles.Match;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The commits that another catalog says it has ratified, held against the table's files. */
final class RatifiedCommits {
    private final ObjectStore store;
    private final PublishedFiles files;
    private final List<StagedCommit> oldestFirst;

    RatifiedCommits(ObjectStore store, List<StagedCommit> commits) {
        this.store = store;
        this.files = new PublishedFiles(store);
        this.oldestFirst = commits.stream()
                .sorted(Comparator.comparingLong(StagedCommit::version))
                .toList();
    }

    /** Takes the follower past the commits that are not published yet. Fails unless they continue its log. */
    void readInto(LogFollower log, Limits limits) {
        long published = log.version();
        for (StagedCommit commit : oldestFirst) {
            if (commit.version() <= published) {
                requireOwnVersion(commit);
            } else if (commit.version() != log.version() + 1) {
                throw CatalogException.invalid(
                        "The commits must continue the log without a gap or a repeat: after version " + log.version()
                                + " comes " + commit.version() + ".");
            } else if (!files.isStagedIntact(commit)) {
                throw CatalogException.invalid("The staged file " + Text.quote(staged(commit))
                        + " is missing, or does not have the size " + commit.fileSize() + ".");
            } else {
                CommitFile.requireSound(store, staged(commit), limits);
                log.readStaged(commit);
            }
        }
    }

    /**
     * A staged file for the version after the last, which may be a refused proposal. Fails on one for a later version, since
     * a writer proposes that only after the one before it was ratified.
     */
    Optional<Location> unlistedAfter(long version) {
        firstStagedFrom(version + 2).ifPresent(file -> {
            throw CatalogException.invalid("The staged file " + Text.quote(file) + " shows that the other catalog has"
                    + " ratified version " + (version + 1) + ". Give all of its unpublished commits in commits.");
        });
        return firstStagedFrom(version + 1);
    }

    /** Any client may publish a ratified commit, so this harms nothing if the take-over then fails. */
    void publishAfter(long published) {
        for (StagedCommit commit : oldestFirst) {
            if (commit.version() > published && !files.publish(commit) && files.match(commit) != Match.SAME) {
                throw displaced(commit);
            }
        }
    }

    /** Fails unless a table that is at this version has every commit. */
    void requireIncludedIn(long version) {
        for (StagedCommit commit : oldestFirst) {
            if (commit.version() > version) {
                throw displaced(commit);
            }
            requireOwnVersion(commit);
        }
    }

    /** A version that has been cleaned up passes. */
    private void requireOwnVersion(StagedCommit commit) {
        if (files.match(commit) == Match.OTHER) {
            throw displaced(commit);
        }
    }

    private Optional<Location> firstStagedFrom(long version) {
        try (Stream<ObjectStore.Entry> entries =
                store.list(TableLayout.stagingFolder(store.root()), TableLayout.padded(version))) {
            return entries.map(ObjectStore.Entry::location)
                    .filter(file -> file.fileName().matches("\\d{20}\\..*\\.json"))
                    .filter(file -> !isEarlierAttempt(file))
                    .findFirst();
        }
    }

    /** A server that died in a take-over may have left its own commit staged. */
    private boolean isEarlierAttempt(Location file) {
        return Actions.unlessUnreadable(
                () -> new Actions(store, file)
                        .commitInfo()
                        .path("operation")
                        .asText()
                        .equals(CommitFile.ADOPT),
                false);
    }

    private Location staged(StagedCommit commit) {
        return TableLayout.stagedCommit(store.root(), commit);
    }

    private CatalogException displaced(StagedCommit commit) {
        return CatalogException.invalid("The table's version " + commit.version() + " is not the commit "
                + Text.quote(staged(commit)) + ", so the other catalog and the log disagree.");
    }
}
