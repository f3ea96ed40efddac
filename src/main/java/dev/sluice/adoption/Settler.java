package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.adoption.LogRepair.Fate;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.LogFollower;
import dev.sluice.model.CatalogException;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Limits;
import dev.sluice.model.LogPoint;
import dev.sluice.model.TableState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of a {@link LateWrite}. It changes nothing. */
final class Settler {
    private final LateWrite late;
    private final TableState table;
    private final @Nullable LateWriteChoice choice;
    private final LogFollower log;
    private final EarlierWrites earlier;
    private final LateWriteCheck found;
    private final StartState start;
    private final Summaries summaries;

    private Settler(LateWrite late, TableState table, @Nullable LateWriteChoice choice) {
        this.late = late;
        this.table = table;
        this.choice = choice;
        log = LogFollower.at(late.store(), late.lastSound());
        earlier = EarlierWrites.check(late, table, log.metaData(), choice != LateWriteChoice.SET_ASIDE);
        found = new LateWriteCheck(late, table, log.metaData(), earlier.returning());
        start = new StartState(late, found);
        summaries = new Summaries(late, start, earlier.returning());
    }

    /** Fails if the owner must choose, or has chosen what would break the table. */
    static Settlement settle(LateWrite late, TableState table, @Nullable LateWriteChoice choice, Limits limits) {
        if (late.isStranded()) {
            return stranded(late);
        }
        Settler settler = new Settler(late, table, choice);
        return settler.summaries.checkpointMustStay() ? settler.asReadersSeeIt() : settler.fromCommits(limits);
    }

    private static Settlement stranded(LateWrite late) {
        EarlierWrites earlier = EarlierWrites.unchanged(EarlierWrites.find(late));
        return new Settlement(
                late.saved(),
                earlier,
                new LogRepair(late, earlier, Fate.DELETED, List.of()),
                late.readTail(LogFollower.open(late.store())),
                true,
                List.of(Warnings.stranded(late.saved())));
    }

    private Settlement fromCommits(Limits limits) {
        refuse(summaries.compactedFileWithOtherChanges().map(file -> Warnings.compactedWrite(late, file)));
        boolean setsAside = choice == LateWriteChoice.SET_ASIDE;
        refuse(setsAside ? found.againstSettingAside() : againstKeeping());
        refuse(earlier.doubt().filter(any -> choice == null).map(doubt -> doubt + " " + Warnings.CONFIRM));
        Optional<String> missing = start.missingFile().map(file -> Warnings.missingFile(late, file));
        // Nothing else can mend a managed table until it is released.
        refuse(missing.filter(any -> !table.isManaged()));
        return setsAside ? settingAside(limits, missing) : keeping(earlier, log, missing);
    }

    /** No checkpoint counts as outdated, so the write stays where it is: in the table, or out of it. */
    private Settlement asReadersSeeIt() {
        EarlierWrites unchanged = EarlierWrites.unchanged(earlier.all());
        LogFollower seen = LogFollower.at(late.store(), late.tail().latest());
        if (summaries.readersSeeWrite() && found.changesFiles()) {
            found.pin("a checkpoint has it, along with changes that no commit has");
            refuse(choice == LateWriteChoice.SET_ASIDE ? found.againstSettingAside() : againstKeeping());
            return keeping(unchanged, seen, Optional.empty());
        }
        if (choice != LateWriteChoice.SET_ASIDE) {
            throw CatalogException.invalid(Warnings.checkpointedWrite(late));
        }
        List<ObjectNode> empty = HandoverCommit.emptyAdoption(new LogPoint(late.version(), adoptionTime()));
        return new Settlement(
                late.saved(),
                unchanged,
                repair(unchanged, Fate.REPLACED, empty),
                seen,
                true,
                List.of(Warnings.setAside(late.saved())));
    }

    private Optional<String> againstKeeping() {
        return found.againstKeeping(choice != null, summaries.readersSeeWrite());
    }

    private Settlement keeping(EarlierWrites others, LogFollower mended, Optional<String> missing) {
        late.readTail(mended)
                .restate(Stream.concat(others.header().stream(), found.headerInForce().stream())
                        .toList());
        return new Settlement(
                late.saved(),
                others,
                repair(others, Fate.KEPT, List.of()),
                mended,
                found.conflict().isPresent(),
                Stream.of(Optional.of(Warnings.kept(late)), found.conflict(), found.droppedHeader(), missing)
                        .flatMap(Optional::stream)
                        .toList());
    }

    private Settlement settingAside(Limits limits, Optional<String> missing) {
        LogRepair repair = repair(earlier, Fate.REVERSED, List.of());
        if (!late.beginsLog()) {
            HandoverCommit adoption = HandoverCommit.adopting(log.head(limits), table, adoptionTime());
            repair = repair(earlier, Fate.REPLACED, adoption.rebuilt());
            log.readInstead(repair.adoption());
        }
        late.readTail(log).restate(earlier.header());
        return new Settlement(
                late.saved(),
                earlier,
                repair,
                log,
                true,
                Stream.of(Optional.of(Warnings.setAside(late.saved())), found.lostFile(), missing)
                        .flatMap(Optional::stream)
                        .toList());
    }

    private LogRepair repair(EarlierWrites others, Fate fate, List<ObjectNode> adoption) {
        LogRepair repair = new LogRepair(late, others, fate, adoption);
        return summaries.checkpointMustStay() ? repair.keepingCheckpoints() : repair;
    }

    /** The next commit followed the adoption, at once if it is the seal. Without one, the catalog still has the time. */
    private long adoptionTime() {
        return HandoverCommit.firstTimestamp(table, late.version()).orElseGet(() -> {
            CommitFiles commits = new CommitFiles(late.store(), table.log());
            return Actions.commitInfoIfReadable(() -> commits.version(late.version() + 1))
                            .path("inCommitTimestamp")
                            .asLong(table.log().latest().timestamp() + 1)
                    - 1;
        });
    }

    private static void refuse(Optional<String> reason) {
        if (reason.isPresent()) {
            throw CatalogException.invalid(reason.get());
        }
    }
}
