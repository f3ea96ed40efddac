package dev.sluice.adoption;

import dev.sluice.log.read.LogFollower;
import dev.sluice.model.CatalogException;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Location;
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
record Settlement(LogRepair repair, LogFollower log, List<String> warnings) {
    /** Changes nothing. Fails if the owner must choose, or has chosen what would break the table. */
    static Settlement of(LateWrite late, TableState table, @Nullable LateWriteChoice choice) {
        LateWriteCheck found = new LateWriteCheck(late, table);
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
}
