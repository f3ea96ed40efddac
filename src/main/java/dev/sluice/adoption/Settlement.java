package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.adoption.LogRepair.Fate;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.LogFollower;
import dev.sluice.model.CatalogException;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Limits;
import dev.sluice.model.TableState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a release is to do with a {@link LateWrite}.
 *
 * @param log as it reads after the repair
 * @param needsCopy whether the owner may have to compare the table with the write
 */
record Settlement(SavedWrite saved, LogRepair repair, LogFollower log, boolean needsCopy, List<String> warnings) {
    /** Changes nothing. Fails if the owner must choose, or has chosen what would break the table. */
    static Settlement of(LateWrite late, TableState table, @Nullable LateWriteChoice choice, Limits limits) {
        if (late.isStranded()) {
            return stranded(late);
        }
        LogFollower log = LogFollower.at(late.store(), late.lastSound());
        LateWriteCheck found = new LateWriteCheck(late, table, log.metaData());
        if (found.hasCheckpointedWrite(table.log())) {
            if (choice != LateWriteChoice.SET_ASIDE) {
                throw CatalogException.invalid(Warnings.checkpointedWrite(late));
            }
            return keepingCheckpoints(late, table);
        }
        if (choice == LateWriteChoice.SET_ASIDE) {
            refuse(found.againstSettingAside());
            return settingAside(late, found, log, table, limits);
        }
        refuse(found.againstKeeping(choice != null));
        return keeping(late, found, log);
    }

    /** This can take long and only adds files, so it comes before the handover closes the table. */
    void copyFiles() {
        if (needsCopy) {
            saved.save();
        }
        // Also for a write that is set aside, since a RESTORE needs its files to run again.
        if (repair.fate() != Fate.DELETED) {
            saved.putBack();
        }
        otherWrites().forEach(SavedWrite::save);
    }

    /** Where to find the rows of any job that the write has overwritten in its turn. */
    List<String> warningsOfOtherJobs() {
        FileCopies spares = SpareCopies.of(saved.store(), saved.version());
        return Stream.concat(
                        otherWrites().map(Warnings::otherWrite),
                        spares.isEmpty() ? Stream.empty() : Stream.of(Warnings.leftCopies(spares.folder())))
                .toList();
    }

    private Stream<SavedWrite> otherWrites() {
        return SavedWrite.find(saved.store(), saved.version()).stream()
                .filter(other -> !other.name().equals(saved.name()) && !NextCommit.settles(other));
    }

    private static Settlement stranded(LateWrite late) {
        SavedWrite saved = late.saved();
        return new Settlement(
                saved,
                new LogRepair(late, Fate.DELETED, List.of()),
                late.readTail(LogFollower.open(late.store())),
                true,
                List.of(Warnings.stranded(saved)));
    }

    private static Settlement keeping(LateWrite late, LateWriteCheck found, LogFollower log) {
        late.readTail(log).restate(found.headerInForce());
        return new Settlement(
                late.saved(),
                new LogRepair(late, Fate.KEPT, List.of()),
                log,
                found.conflict().isPresent(),
                Stream.of(Optional.of(Warnings.kept(late)), found.conflict(), found.droppedHeader())
                        .flatMap(Optional::stream)
                        .toList());
    }

    private static Settlement settingAside(
            LateWrite late, LateWriteCheck found, LogFollower log, TableState table, Limits limits) {
        LogRepair repair = new LogRepair(late, Fate.REVERSED, List.of());
        if (!late.beginsLog()) {
            HandoverCommit adoption = HandoverCommit.adopting(log.head(limits), table, adoptionTime(late, table));
            repair = new LogRepair(late, Fate.REPLACED, adoption.rebuilt());
            log.readInstead(repair.adoption());
        }
        SavedWrite saved = late.saved();
        return new Settlement(
                saved,
                repair,
                late.readTail(log),
                true,
                Stream.concat(Stream.of(Warnings.setAside(saved)), found.lostFile().stream())
                        .toList());
    }

    /** The table stays as readers see it. No checkpoint counts as outdated, and the write's commit gives way to an empty one. */
    private static Settlement keepingCheckpoints(LateWrite late, TableState table) {
        List<ObjectNode> empty = HandoverCommit.emptyAdoption(adoptionTime(late, table));
        return new Settlement(
                late.saved(),
                new LogRepair(late.version(), late.saved().name(), Long.MAX_VALUE, null, Fate.REPLACED, empty),
                LogFollower.open(late.store()),
                true,
                List.of(Warnings.setAside(late.saved())));
    }

    private static void refuse(Optional<String> reason) {
        if (reason.isPresent()) {
            throw CatalogException.invalid(reason.get());
        }
    }

    /** The next commit followed the adoption, at once if it is the seal. Without one, the catalog still has the time. */
    private static long adoptionTime(LateWrite late, TableState table) {
        return HandoverCommit.firstTimestamp(table, late.version()).orElseGet(() -> {
            CommitFiles commits = new CommitFiles(late.store(), table.log());
            return Actions.commitInfoIfReadable(() -> commits.version(late.version() + 1))
                            .path("inCommitTimestamp")
                            .asLong(table.log().latest().timestamp() + 1)
                    - 1;
        });
    }
}
