package dev.sluice.adoption;

import dev.sluice.adoption.LogRepair.Fate;
import dev.sluice.log.read.LogFollower;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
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
record Settlement(
        SavedWrite saved,
        EarlierWrites earlier,
        MissingFiles missing,
        LogRepair repair,
        LogFollower log,
        boolean needsCopy,
        List<String> warnings) {
    /** Fails if the owner must choose. Since a choice also decides on the earlier writes, the refusal says how each would. */
    static Settlement of(LateWrite late, TableState table, @Nullable LateWriteChoice choice, Limits limits) {
        Inventory inventory = Inventory.of(late.store(), late.version());
        List<SavedWrite> earlier = EarlierWrites.find(late, inventory);
        if (late.isStranded()) {
            return stranded(late, EarlierWrites.unchecked(earlier), MissingFiles.inLatest(inventory), choice);
        }
        late.tail().gap().ifPresent(missing -> {
            throw CatalogException.invalid(Warnings.gap(late, missing));
        });
        try {
            return Settler.of(late, earlier, inventory, table, choice).settle(limits);
        } catch (CatalogException e) {
            if (earlier.isEmpty() || !e.kind().isRefusal()) {
                throw e;
            }
            StringBuilder refusal = new StringBuilder(e.getMessage());
            Stream.of(LateWriteChoice.values())
                    .filter(option -> option != choice)
                    .forEach(option -> CatalogException.unless(
                                    ErrorKind::isRefusal,
                                    () -> Settler.of(late, earlier, inventory, table, option)
                                            .settle(limits))
                            .ifPresent(outlook ->
                                    refusal.append(' ').append(Warnings.outlook(option, outlook.earlier()))));
            throw e.kind().error(refusal.toString(), e);
        }
    }

    /** The table is unreadable as it is, and removing the file first could drop rows that the release saves. So a choice is enough. */
    static Optional<String> warnOfLostFile(Optional<String> lost, @Nullable LateWriteChoice choice) {
        if (lost.isPresent() && choice == null) {
            throw CatalogException.invalid(lost.get() + " " + Warnings.MEND_FIRST);
        }
        return lost.map(Warnings::removeByPath);
    }

    /** This can take long and only adds files, so it comes before the handover closes the table. */
    void copyFiles() {
        if (needsCopy) {
            saved.save();
        }
        earlier.all().forEach(SavedWrite::save);
        missing.putBack();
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

    private static Settlement stranded(
            LateWrite late, EarlierWrites earlier, MissingFiles missing, @Nullable LateWriteChoice choice) {
        return new Settlement(
                late.saved(),
                earlier,
                missing,
                new LogRepair(late, earlier, late.lastSound(), Fate.DELETED, List.of()),
                late.readTail(LogFollower.open(late.store())),
                true,
                Stream.concat(
                                Stream.of(Warnings.stranded(late.saved())),
                                warnOfLostFile(missing.lost(), choice).stream())
                        .toList());
    }
}
