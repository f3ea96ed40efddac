package dev.sluice.adoption;

import dev.sluice.log.read.Actions;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.log.read.LogFile;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.storage.SpillingSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Compares the checkpoint and the compacted log files that cover a {@link LateWrite} with the commits. A repair may delete them only
 * if they differ by that whole write, or not at all. Any other difference may be a write whose commit is overwritten.
 */
final class Summaries {
    /** @param hasWrite also true if later commits have left nothing of it to see */
    private record Contents(boolean hasWrite, boolean hasOtherChanges) {}

    private final LateWrite late;
    private final StartState start;
    private final boolean startHasWrite;
    private final boolean startHasUnknownWrite;
    private final Contents checkpoint;

    /** The earlier writes are those that the repair brings back. */
    Summaries(LateWrite late, StartState start, List<SavedWrite> earlier) {
        this.late = late;
        this.start = start;
        startHasWrite = late.beginsLog() && start.wasMadeBy(late.saved());
        startHasUnknownWrite = late.beginsLog() && !startHasWrite && !knowsStart(earlier);
        checkpoint = late.tail().hasCheckpoint() ? readCheckpoint() : new Contents(true, false);
    }

    /** A checkpoint's time proves nothing, since its writer may have read the table long before. */
    boolean readersSeeWrite() {
        return checkpoint.hasWrite();
    }

    /** Whether readers see changes that no commit has. */
    boolean checkpointMustStay() {
        return startHasUnknownWrite || checkpoint.hasOtherChanges();
    }

    /** Such a file cannot just stay, because only some readers go by it. */
    Optional<Location> compactedFileWithOtherChanges() {
        try (Stream<LogFile> files = LogFile.published(late.store())) {
            return files.filter(file -> file.isCompacted()
                            && file.version() <= late.version()
                            && late.version() <= file.lastVersion())
                    .map(file -> file.entry().location())
                    .filter(file -> readCompacted(file).hasOtherChanges())
                    .findFirst();
        }
    }

    /** A write that changes no file leaves no trace, and needs none. */
    private boolean knowsStart(List<SavedWrite> earlier) {
        Predicate<SavedWrite> changesFiles = write -> Footprint.of(write).changesFiles();
        return !changesFiles.test(late.saved())
                || NextCommit.settlesAny(late.saved())
                || earlier.stream().filter(changesFiles).anyMatch(start::wasMadeBy);
    }

    private Contents readCheckpoint() {
        SpillingSet kept = new SpillingSet();
        SpillingSet gained = new SpillingSet();
        forEachLatestEntry(entry -> (start.entries().contains(entry) ? kept : gained).add(entry));
        return contents(
                gained.size() + start.entries().size() - kept.size(),
                entry -> start.entries().contains(entry) ? !kept.contains(entry) : gained.contains(entry));
    }

    private void forEachLatestEntry(Consumer<String> visitor) {
        try {
            ActionsInForce.forEach(
                    late.store(),
                    late.tail().latest(),
                    action -> start.entryOf(action)
                            .filter(entry -> !action.hasNonNull("remove"))
                            .ifPresent(visitor));
        } catch (CatalogException e) {
            throw e.kind().isRefusal() ? e.kind().error(e.getMessage() + " " + Warnings.DAMAGED_CHECKPOINT, e) : e;
        }
    }

    private Contents readCompacted(Location file) {
        SpillingSet changed = new SpillingSet();
        forEachEntry(new Actions(late.store(), file), false, changed::add);
        return contents(changed.size(), changed::contains);
    }

    /** Takes the entries in which a summary differs from the start. */
    private Contents contents(long differences, Predicate<String> differs) {
        SpillingSet different = new SpillingSet();
        SpillingSet same = new SpillingSet();
        forEachEntry(
                late.saved().actions(), startHasWrite, entry -> (differs.test(entry) ? different : same).add(entry));
        boolean hasWrite = startHasWrite
                ? different.size() == 0
                : same.size() == 0 && (different.size() > 0 || !startHasUnknownWrite);
        boolean differsByWrite = same.size() == 0 && different.size() == differences;
        return new Contents(hasWrite, differences > 0 && !differsByWrite);
    }

    /** Leaves out the entries that the actions would not change, unless the start is known to have these very actions. */
    private void forEachEntry(Actions actions, boolean areInStart, Consumer<String> visitor) {
        try (actions) {
            actions.forEachRemaining(action -> start.entryOf(action)
                    .filter(entry -> areInStart || start.entries().contains(entry) == action.hasNonNull("remove"))
                    .ifPresent(visitor));
        }
    }
}
