package dev.sluice.adoption;

import dev.sluice.adoption.Footprint.LogicalFile;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a release is to do with a {@link LateWrite}. No writer has checked the later commits against it, so that is done here.
 *
 * @param log as it reads after the repair
 */
record Settlement(LogRepair repair, LogFollower log, List<String> warnings) {
    /**
     * @param hasLostFiles a vacuum that did not see the write has deleted files that it adds
     * @param isPartOfTable later commits rely on the write, or a vacuum has deleted what it replaced
     */
    private record Findings(Optional<String> conflict, boolean hasLostFiles, boolean isPartOfTable) {}

    /** Changes nothing. Fails if the owner must choose, or has chosen what would break the table. */
    static Settlement of(LateWrite late, TableState table, @Nullable LateWriteChoice choice) {
        Findings found = examine(late, table);
        Optional<Location> adoption = found.isPartOfTable() ? Optional.empty() : late.adoption();
        if (choice == LateWriteChoice.SET_ASIDE) {
            Location staged = adoption.orElseThrow(() -> CatalogException.invalid(Warnings.cannotSetAside(late)));
            return new Settlement(
                    new LogRepair(late.version(), late.lastSound(), staged.fileName()),
                    late.replay(adoption),
                    List.of(Warnings.setAside(late)));
        }
        if (found.hasLostFiles() && adoption.isPresent()) {
            throw CatalogException.invalid(Warnings.lostFiles(late) + " " + Warnings.ONLY_SET_ASIDE);
        }
        Optional<String> risk = found.hasLostFiles() ? Optional.of(Warnings.lostFiles(late)) : found.conflict();
        if (choice == null && risk.isPresent()) {
            throw CatalogException.invalid(
                    risk.get() + " " + (adoption.isPresent() ? Warnings.CHOOSE : Warnings.cannotSetAside(late)));
        }
        return new Settlement(
                new LogRepair(late.version(), late.lastSound(), null),
                late.replay(Optional.empty()),
                Stream.concat(Stream.of(Warnings.kept(late)), risk.stream()).toList());
    }

    private static Findings examine(LateWrite late, TableState table) {
        CommitFiles commits = new CommitFiles(late.store(), table.log());
        long last = table.isManaged() ? table.log().latest().version() : late.latestPublished();
        Footprint own = new Footprint(commits.published(late.version()));
        Set<LogicalFile> liveIfKept = new HashSet<>(own.added);
        Set<LogicalFile> liveIfSetAside = new HashSet<>(own.removed);
        Optional<String> conflict = Optional.empty();
        for (long version = late.version() + 1; version <= last; version++) {
            long laterVersion = version;
            Footprint later = new Footprint(commits.version(version));
            conflict = conflict.or(
                    () -> own.conflictWith(later).map(reason -> Warnings.conflict(late, laterVersion, reason)));
            liveIfKept.removeAll(later.removed);
            liveIfSetAside.removeAll(later.removed);
        }
        boolean isPartOfTable = liveIfKept.size() < own.added.size()
                || late.lastSound() == late.version()
                || (table.isManaged() && hasWritesByPath(late, table))
                || liveIfSetAside.stream().anyMatch(file -> file.isMissingFrom(late.store()));
        return new Findings(
                conflict, liveIfKept.stream().anyMatch(file -> file.isMissingFrom(late.store())), isPartOfTable);
    }

    /** Only the late write can have let those writers in. */
    private static boolean hasWritesByPath(LateWrite late, TableState table) {
        PublishedFiles files = new PublishedFiles(late.store());
        return late.latestPublished() > table.log().latest().version()
                || table.log().unpublished().stream()
                        .anyMatch(commit -> files.match(commit) == PublishedFiles.Match.OTHER);
    }
}
