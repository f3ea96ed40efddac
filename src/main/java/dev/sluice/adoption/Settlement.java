package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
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
 */
record Settlement(SavedWrite saved, LogRepair repair, LogFollower log, List<String> warnings) {
    /** Changes nothing. Fails if the owner must choose, or has chosen what would break the table. */
    static Settlement of(LateWrite late, TableState table, @Nullable LateWriteChoice choice, Limits limits) {
        LogFollower log = LogFollower.at(late.store(), late.lastSound());
        LateWriteCheck found = new LateWriteCheck(late, table, log.metaData());
        refusal(late, found, choice).ifPresent(reason -> {
            throw CatalogException.invalid(reason);
        });
        boolean setsAside = choice == LateWriteChoice.SET_ASIDE;
        List<ObjectNode> adoption = null;
        if (setsAside && !late.beginsLog()) {
            adoption = HandoverCommit.adopting(log.head(limits), table, adoptionTime(late, table))
                    .rebuilt();
            log.readInstead(adoption);
        }
        SavedWrite saved = new SavedWrite(late);
        return new Settlement(
                saved,
                new LogRepair(late.version(), late.lastSound(), adoption, setsAside && late.beginsLog()),
                late.readToEnd(log),
                setsAside
                        ? List.of(Warnings.setAside(saved))
                        : Stream.concat(Stream.of(Warnings.kept(late)), found.conflict().stream())
                                .toList());
    }

    /** This can take long and only adds files, so it comes before the handover closes the table. */
    void copyFiles() {
        if (repair.setsAside()) {
            saved.save();
        } else {
            saved.putBack();
        }
    }

    /** A write that would do harm is never let in. It stays only if it is in already, and its owner has heard of the conflict. */
    private static Optional<String> refusal(LateWrite late, LateWriteCheck found, @Nullable LateWriteChoice choice) {
        if (choice == LateWriteChoice.SET_ASIDE) {
            return found.isPartOfTable() ? Optional.of(Warnings.cannotSetAside(late)) : Optional.empty();
        }
        if (!found.isPartOfTable()) {
            return found.lostFile().or(found::conflict).map(harm -> harm + " " + Warnings.SET_ASIDE);
        }
        return found.lostFile()
                .map(harm -> String.join(" ", harm, Warnings.cannotSetAside(late), Warnings.PUT_BACK))
                .or(() -> found.conflict()
                        .filter(harm -> choice == null)
                        .map(harm -> String.join(" ", harm, Warnings.cannotSetAside(late), Warnings.KEEP)));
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
