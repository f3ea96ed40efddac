package dev.sluice.adoption;

import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.LogFollower;
import dev.sluice.model.CatalogException;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * What a release is to do with a {@link LateWrite}. No writer has checked the later commits against it, so that is done here.
 *
 * @param adoption the commit to put back, if the write is set aside
 * @param log as it reads afterwards
 */
record Settlement(LateWrite late, Optional<ObjectStore.Entry> adoption, LogFollower log, List<String> warnings) {
    private static final Logger LOG = Logger.getLogger(Settlement.class);

    private record LaterCommits(Optional<String> conflict, boolean needTheWrite) {}

    /** Changes nothing. Fails if there is a conflict and no choice. */
    static Settlement of(LateWrite late, TableState table, @Nullable LateWriteChoice choice) {
        LaterCommits later = compare(late, table);
        Optional<ObjectStore.Entry> adoption = later.needTheWrite() ? Optional.empty() : late.adoption();
        if (choice == LateWriteChoice.SET_ASIDE) {
            if (adoption.isEmpty()) {
                throw CatalogException.invalid(Warnings.cannotSetAside(late));
            }
            return new Settlement(late, adoption, late.replay(adoption), List.of(Warnings.setAside(late)));
        }
        if (choice == null && later.conflict().isPresent()) {
            throw CatalogException.invalid(later.conflict().get() + " "
                    + (adoption.isPresent() ? Warnings.CHOOSE : Warnings.cannotSetAside(late)));
        }
        return new Settlement(
                late,
                Optional.empty(),
                late.replay(Optional.empty()),
                Stream.concat(Stream.of(Warnings.kept(late)), later.conflict().stream())
                        .toList());
    }

    /** The version of the write, if it stays in the log. */
    Optional<Long> kept() {
        return adoption.isPresent() ? Optional.empty() : Optional.of(late.version());
    }

    /** The write goes last, so that a release that is cut short finds it again. */
    void apply() {
        LOG.warnf("In the log at %s: %s", Text.quote(late.store().root()), String.join(" ", warnings));
        late.deleteSummaries();
        adoption.ifPresent(late::replaceWith);
    }

    /** What a managed table has beyond its ratified versions was written by path, which only the late write allowed. */
    private static LaterCommits compare(LateWrite late, TableState table) {
        CommitFiles commits = new CommitFiles(late.store(), table.log());
        long published = late.latestPublished();
        long last = table.isManaged() ? table.log().latest().version() : published;
        Footprint own = new Footprint(commits.published(late.version()));
        Optional<String> conflict = Optional.empty();
        boolean needTheWrite = published > last || late.lastSound() == late.version();
        for (long version = late.version() + 1; version <= last; version++) {
            long laterVersion = version;
            Footprint later = new Footprint(commits.version(version));
            conflict = conflict.or(
                    () -> own.conflictWith(later).map(reason -> Warnings.conflict(late, laterVersion, reason)));
            needTheWrite |= own.isBuiltOnBy(later);
        }
        return new LaterCommits(conflict, needTheWrite);
    }
}
