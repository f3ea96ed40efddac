package dev.sluice.adoption;

import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.adoption.LogRepair.Fate;
import dev.sluice.log.read.LogFollower;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Limits;
import dev.sluice.model.TableState;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a release is to do with a {@link LateWrite}.
 *
 * @param log as it reads after the repair
 * @param needsCopy whether the owner may have to compare the table with the write
 */
record Settlement(
        SavedWrite saved,
        EarlierWrites earlier,
        LogRepair repair,
        LogFollower log,
        boolean needsCopy,
        List<String> warnings) {
    /** Fails if the owner must choose. Since a choice also decides on the earlier writes, the refusal says how each would. */
    static Settlement of(LateWrite late, TableState table, ReleaseTable request, Limits limits) {
        List<SavedWrite> earlier = EarlierWrites.find(late);
        if (late.isStranded()) {
            return stranded(late, EarlierWrites.unchanged(earlier));
        }
        try {
            return new Settler(late, earlier, table, request.lateWrite(), request.dryRun()).settle(limits);
        } catch (CatalogException e) {
            if (earlier.isEmpty() || !e.kind().isRefusal()) {
                throw e;
            }
            StringBuilder refusal = new StringBuilder(e.getMessage());
            for (LateWriteChoice choice : LateWriteChoice.values()) {
                CatalogException.unless(
                                ErrorKind::isRefusal,
                                () -> new Settler(late, earlier, table, choice, true).settle(limits))
                        .ifPresent(outlook -> refusal.append(' ').append(Warnings.outlook(choice, outlook.earlier())));
            }
            throw e.kind().error(refusal.toString(), e);
        }
    }

    /** This can take long and only adds files, so it comes before the handover closes the table. */
    void copyFiles() {
        if (needsCopy) {
            saved.save();
        }
        earlier.all().forEach(SavedWrite::save);
        // Also for a write that is set aside, since a RESTORE needs its files to run again.
        if (repair.fate() != Fate.DELETED) {
            saved.putBack();
            earlier.all().forEach(SavedWrite::putBack);
        }
    }

    /** Where to find the rows of any job that the write has overwritten in its turn. */
    List<String> warningsOfOtherJobs() {
        FileCopies spares = SpareCopies.of(saved.store(), saved.version());
        return Stream.concat(
                        earlier.verdicts().stream().map(Warnings::earlierWrite),
                        spares.isEmpty() ? Stream.empty() : Stream.of(Warnings.leftCopies(spares.folder())))
                .toList();
    }

    private static Settlement stranded(LateWrite late, EarlierWrites earlier) {
        return new Settlement(
                late.saved(),
                earlier,
                new LogRepair(late, earlier, late.lastSound(), Fate.DELETED, List.of()),
                late.readTail(LogFollower.open(late.store())),
                true,
                List.of(Warnings.stranded(late.saved())));
    }
}
