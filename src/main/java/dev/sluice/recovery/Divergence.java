package dev.sluice.recovery;

import dev.sluice.log.read.PublishedFiles;
import dev.sluice.log.read.PublishedFiles.Match;
import dev.sluice.model.CatalogException;
import dev.sluice.model.LogState;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * How a table's published log differs from what the database holds.
 *
 * @param agreedVersion the last version that is known to be the same in both, or -1 if the database has no version
 * @param publishedVersion the last version in the log
 * @param discarded the ratified commits whose version has a different published file, and those built on them
 * @param isAhead whether the log has anything that the database does not know
 */
record Divergence(long agreedVersion, long publishedVersion, List<StagedCommit> discarded, boolean isAhead) {
    static Divergence of(TableState table, PublishedFiles files) {
        LogState log = table.log();
        long published = files.latestFrom(log.publishedVersion())
                .orElseThrow(() -> CatalogException.invalid("The log at " + Text.quote(table.location())
                        + " has no version " + log.publishedVersion()
                        + " and no later one. Check that its storage is there, and is not older than the database."));
        // Only a table that was never created has no protocol.
        if (table.metadata().protocol() == null) {
            return new Divergence(-1, published, List.of(), true);
        }
        long agreed = log.publishedVersion();
        List<StagedCommit> discarded = new ArrayList<>();
        for (StagedCommit commit : log.unpublished()) {
            Match match = commit.version() > published ? Match.ABSENT : files.match(commit);
            if (match == Match.SAME && commit.version() == agreed + 1) {
                agreed++;
            } else if (match == Match.OTHER || (match != Match.SAME && !discarded.isEmpty())) {
                discarded.add(commit);
            }
        }
        return new Divergence(
                agreed,
                published,
                discarded,
                !discarded.isEmpty() || published > log.latest().version());
    }

    /** The last version whose commit record stays. */
    long keptVersion() {
        return isAhead ? agreedVersion : Long.MAX_VALUE;
    }
}
