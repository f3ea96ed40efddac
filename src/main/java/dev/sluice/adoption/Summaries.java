package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogFile;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.storage.SpillingSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Compares the checkpoint and the compacted log files that cover a {@link LateWrite} with the commits. A repair may delete them only
 * if they differ from its start by one whole write that it settles, or not at all. Any other difference may be a write whose commit
 * is overwritten.
 */
final class Summaries {
    private final LateWrite late;
    private final LaterChanges later;
    private final Snapshot start;
    private final Snapshot latest;
    private final EarlierWrites earlier;

    /**
     * @param start the last sound version
     * @param visitor sees each action in force in the latest version
     */
    Summaries(LateWrite late, EarlierWrites earlier, LaterChanges later, Snapshot start, Consumer<ObjectNode> visitor) {
        this.late = late;
        this.later = later;
        this.start = start;
        this.earlier = earlier;
        try {
            latest = start.followedBy(late.tail().latest(), visitor);
        } catch (CatalogException e) {
            throw e.kind().isRefusal() ? e.kind().error(e.getMessage() + " " + Warnings.DAMAGED_CHECKPOINT, e) : e;
        }
    }

    /** Whether readers lack a file that it adds, or have one that it removes. A checkpoint's time would prove nothing. */
    boolean hideWrite() {
        try (Actions actions = late.saved().actions()) {
            return actions.stream()
                    .anyMatch(action -> later.openEntryOf(action)
                            .filter(changes(latest, action))
                            .isPresent());
        }
    }

    /** Not being hidden is no proof, since another write may have removed the same files. */
    boolean haveTraceOfWrite() {
        return latest.traces().pointTo(late.saved());
    }

    /** Whether readers see changes that the repair would undo. */
    boolean checkpointHasOtherChanges() {
        if (late.beginsLog() && !isStartAccountedFor()) {
            return true;
        }
        return late.tail().hasCheckpoint()
                && !isExplained(
                        latest.differencesFrom(start), entry -> start.has(entry) != latest.has(entry), latest.traces());
    }

    /** Such a file cannot just stay, because only some readers go by it. */
    Optional<Location> compactedFileWithOtherChanges() {
        try (Stream<LogFile> files = LogFile.published(late.store())) {
            return files.filter(file -> file.isCompacted()
                            && file.version() <= late.version()
                            && late.version() <= file.lastVersion())
                    .map(file -> file.entry().location())
                    .filter(file -> !isExplained(file))
                    .findFirst();
        }
    }

    /** Whether the log begins with a write whose actions the next commit is to have, or else no file is at stake. */
    private boolean isStartAccountedFor() {
        Stream<SavedWrite> settled =
                SavedWrite.find(late.store(), late.version()).stream().filter(NextCommit::settles);
        return Stream.concat(knownWrites(), settled).anyMatch(this::hasMadeStart)
                || (earlier.verdicts().isEmpty()
                        && !Footprint.of(late.saved().actions()).changesFiles()
                        && start.traces().agreeWith(late.saved()));
    }

    private boolean hasMadeStart(SavedWrite write) {
        return late.beginsLog()
                && Footprint.of(write.actions()).changesFiles()
                && start.traces().pointTo(write)
                && start.traces().agreeWith(write);
    }

    private boolean isExplained(Location compacted) {
        SpillingSet changed = new SpillingSet();
        Traces traces = new Traces();
        try (Actions actions = new Actions(late.store(), compacted)) {
            actions.forEachRemaining(action -> {
                traces.add(action);
                later.openEntryOf(action).filter(changes(start, action)).ifPresent(changed::add);
            });
        }
        return isExplained(changed.size(), changed::contains, traces);
    }

    /** Takes the entries in which a summary differs from the start. */
    private boolean isExplained(int differences, Predicate<String> differs, Traces traces) {
        return differences == 0 || knownWrites().anyMatch(write -> changesJust(write, differences, differs, traces));
    }

    /**
     * If the start has the write, a summary that lacks it differs in all of its files. Otherwise the summary must have a trace of
     * it, since another write may have removed the same files.
     */
    private boolean changesJust(SavedWrite write, int differences, Predicate<String> differs, Traces traces) {
        boolean isInStart = hasMadeStart(write);
        if (!isInStart && !traces.pointTo(write)) {
            return false;
        }
        SpillingSet own = new SpillingSet();
        try (Actions actions = write.actions()) {
            Stream<String> entries = actions.stream()
                    .flatMap(action ->
                            later
                                    .openEntryOf(action)
                                    .filter(changes(start, action).or(any -> isInStart))
                                    .stream());
            return entries.filter(own::add).allMatch(differs) && own.size() == differences;
        }
    }

    private Stream<SavedWrite> knownWrites() {
        return Stream.concat(Stream.of(late.saved()), earlier.returning().stream());
    }

    /** Whether the action would change its entry in a snapshot. */
    private static Predicate<String> changes(Snapshot snapshot, ObjectNode action) {
        return entry -> snapshot.has(entry) == action.hasNonNull("remove");
    }
}
