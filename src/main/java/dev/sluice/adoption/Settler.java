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
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the {@link Settlement} of a {@link LateWrite} that is not stranded, for one choice of the owner's. It changes nothing. */
final class Settler {
    private final LateWrite late;
    private final TableState table;
    private final @Nullable LateWriteChoice choice;
    private final LateWriteCheck found;
    private final MissingFiles missing;
    private final Summaries summaries;
    private final EarlierWrites earlier;
    private final LogFollower log;
    private final boolean keepsCheckpoints;
    private final Optional<String> lostWrite;

    /** If the write cannot be set aside and a checkpoint has an earlier one, the table must have both, whatever their conflict. */
    static Settler of(
            LateWrite late,
            List<SavedWrite> earlierWrites,
            Inventory inventory,
            TableState table,
            @Nullable LateWriteChoice choice) {
        Settler plain = new Settler(late, earlierWrites, inventory, table, choice, null);
        if (!plain.keepsCheckpoints || choice == LateWriteChoice.SET_ASIDE) {
            return plain;
        }
        return earlierWrites.stream()
                .map(write -> new Settler(late, earlierWrites, inventory, table, choice, write))
                .filter(both -> !both.keepsCheckpoints && both.found.isNeeded())
                .findFirst()
                .orElse(plain);
    }

    private Settler(
            LateWrite late,
            List<SavedWrite> earlierWrites,
            Inventory inventory,
            TableState table,
            @Nullable LateWriteChoice choice,
            @Nullable SavedWrite pinned) {
        this.late = late;
        this.table = table;
        this.choice = choice;
        LogFollower sound = LogFollower.at(late.store(), late.lastSound());
        EarlierWrites checked = EarlierWrites.check(
                earlierWrites, late, table, sound.metaData(), choice != LateWriteChoice.SET_ASIDE, pinned);
        found = new LateWriteCheck(late, table, sound.metaData(), checked.returning());
        Snapshot start = Snapshot.start(late, found.later());
        missing = new MissingFiles(inventory, found::mayTakeOut);
        summaries = new Summaries(late, checked, found.later(), start, missing::take);
        keepsCheckpoints = summaries.checkpointHasOtherChanges();
        earlier = keepsCheckpoints ? checked.unchanged() : checked;
        lostWrite = start.lacksExpectedFile() && !keepsCheckpoints
                ? Optional.of(Warnings.builtOnLostWrite(late))
                : Optional.empty();
        log = keepsCheckpoints ? LogFollower.at(late.store(), late.tail().latest()) : sound;
    }

    /** Fails if the owner must choose, or has chosen what would break the table. Call it once. */
    Settlement settle(Limits limits) {
        return keepsCheckpoints ? asReadersSeeIt() : fromCommits(limits);
    }

    private Settlement fromCommits(Limits limits) {
        refuse(summaries.compactedFileWithOtherChanges().map(file -> Warnings.compactedWrite(late, file)));
        requireAllowedChoice();
        return choice == LateWriteChoice.SET_ASIDE ? settingAside(limits) : keeping();
    }

    /** No checkpoint counts as outdated, so the write stays where it is: in the table, or out of it. */
    private Settlement asReadersSeeIt() {
        boolean isHidden = summaries.hideWrite();
        if (!isHidden && found.changesFiles() && (summaries.haveTraceOfWrite() || found.isReplacedLater())) {
            found.pin("a checkpoint has it, along with changes that no commit has");
            requireAllowedChoice();
            return keeping();
        }
        boolean isPartlySeen = isHidden && found.isReplacedLater();
        if (choice != LateWriteChoice.SET_ASIDE) {
            throw CatalogException.invalid(
                    isHidden ? Warnings.checkpointedWrite(late, isPartlySeen) : Warnings.unclearWrite(late));
        }
        List<ObjectNode> empty = HandoverCommit.emptyAdoption(new LogPoint(late.version(), adoptionTime()));
        String warning = isPartlySeen
                ? Warnings.partlySetAside(late.saved())
                : isHidden ? Warnings.setAside(late.saved()) : Warnings.leftUnclear(late.saved());
        return settlement(Fate.REPLACED, empty, Stream.of(warning));
    }

    /** A choice is consent to all that this names, so a refusal must name all that could do harm. */
    private void requireAllowedChoice() {
        Optional<String> refusal = choice == LateWriteChoice.SET_ASIDE
                ? found.againstSettingAside(lostWrite.isPresent())
                : found.againstKeeping(choice != null, !summaries.hideWrite());
        refuse(refusal.map(text -> lostWrite.map(doubt -> doubt + " ").orElse("") + text));
        if (choice == null) {
            refuse(lostWrite.map(doubt -> doubt + " " + Warnings.KEEP_UNLESS_REPEATED));
            refuse(earlier.needConsent() ? Optional.of(Warnings.earlierWrites(late)) : Optional.empty());
        }
    }

    private Settlement keeping() {
        late.readTail(log)
                .restate(Stream.concat(earlier.header().stream(), found.headerInForce().stream())
                        .toList());
        return settlement(
                Fate.KEPT,
                List.of(),
                Stream.of(
                                Optional.of(Warnings.kept(late)),
                                found.lostFile().map(Warnings::removeByPath),
                                found.conflict(),
                                found.droppedHeader())
                        .flatMap(Optional::stream));
    }

    private Settlement settingAside(Limits limits) {
        List<ObjectNode> adoption = List.of();
        if (!late.beginsLog()) {
            adoption = HandoverCommit.adopting(log.head(limits), table, adoptionTime())
                    .rebuilt();
            log.readInstead(adoption);
        }
        late.readTail(log).restate(earlier.header());
        return settlement(
                late.beginsLog() ? Fate.REVERSED : Fate.REPLACED,
                adoption,
                Stream.concat(Stream.of(Warnings.setAside(late.saved())), found.lostFile().stream()));
    }

    private Settlement settlement(Fate fate, List<ObjectNode> adoption, Stream<String> outcome) {
        Optional<String> lostFile =
                Settlement.warnOfLostFile(keepsCheckpoints ? missing.lost() : missing.lostAfterRepair(), choice);
        return new Settlement(
                late.saved(),
                earlier,
                missing,
                new LogRepair(late, earlier, keepsCheckpoints ? Long.MAX_VALUE : late.lastSound(), fate, adoption),
                log,
                fate != Fate.KEPT || found.conflict().isPresent() || lostWrite.isPresent(),
                Stream.of(
                                outcome,
                                Stream.of(Warnings.KEPT_CHECKPOINTS).filter(any -> keepsCheckpoints),
                                lostWrite.stream(),
                                lostFile.stream())
                        .flatMap(Function.identity())
                        .toList());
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
