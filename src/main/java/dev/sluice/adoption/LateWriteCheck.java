package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.storage.SpillingSet;
import java.util.Optional;
import java.util.function.Predicate;

/** Compares a {@link LateWrite} with the commits after it and with the folder, which no writer has done. */
final class LateWriteCheck {
    private static final String SAME_FILES = "they replace the same files, so rows could be there twice";

    private final LateWrite late;
    private final SpillingSet added = new SpillingSet();
    private final SpillingSet removed = new SpillingSet();
    private final SpillingSet removedLater = new SpillingSet();
    private Optional<String> conflict = Optional.empty();
    private Optional<String> lostFile = Optional.empty();
    private boolean sharesFiles;
    private boolean isPartOfTable;

    /** Takes the {@code metaData} that the write was made for. */
    LateWriteCheck(LateWrite late, TableState table, JsonNode metaData) {
        this.late = late;
        isPartOfTable = !late.isSealed() && isBuiltOn(table);
        Footprint own = new Footprint(late.actions(), file -> added.add(file.key()), file -> removed.add(file.key()));
        CommitFiles commits = new CommitFiles(late.store(), table.log());
        long last = Math.max(
                late.latestPublished(), table.isManaged() ? table.log().latest().version() : 0);
        for (long version = late.version() + 1; version <= last; version++) {
            Actions commit = version <= late.latestPublished() ? commits.published(version) : commits.version(version);
            compare(own, version, new Footprint(commit, this::addedLater, this::removedLater), metaData);
        }
        lookForFiles();
    }

    /** A sentence on the first later commit that cannot simply follow the write. */
    Optional<String> conflict() {
        return conflict;
    }

    /** A sentence on a file that the write adds, and that a vacuum has deleted before it could be saved. */
    Optional<String> lostFile() {
        return lostFile;
    }

    /** Whether later commits rely on the write, or a clean-up has deleted what it replaced. */
    boolean isPartOfTable() {
        return isPartOfTable;
    }

    private void addedLater(LogicalFile file) {
        sharesFiles |= removed.contains(file.key());
    }

    private void removedLater(LogicalFile file) {
        String key = file.key();
        removedLater.add(key);
        sharesFiles |= removed.contains(key);
        isPartOfTable |= added.contains(key);
    }

    private void compare(Footprint own, long version, Footprint later, JsonNode metaData) {
        conflict = conflict.or(() -> (sharesFiles ? Optional.of(SAME_FILES) : own.conflictWith(later, metaData))
                .map(reason -> Warnings.conflict(late, version, reason)));
    }

    private void lookForFiles() {
        SavedWrite saved = new SavedWrite(late);
        try (Actions actions = late.actions()) {
            actions.forEachRemaining(action -> {
                LogicalFile file = new LogicalFile(action.path("add"));
                if (lostFile.isEmpty() && isNeededAndGone(file, part -> exists(part) || saved.has(part))) {
                    lostFile = Optional.of(Warnings.lostFile(late, file));
                }
                isPartOfTable = isPartOfTable || (action.hasNonNull("remove") && !canBringBack(action.get("remove")));
            });
        }
    }

    private boolean canBringBack(JsonNode remove) {
        return (!late.beginsLog() || Reversal.canUndo(remove))
                && !isNeededAndGone(new LogicalFile(remove), this::exists);
    }

    private boolean isNeededAndGone(LogicalFile file, Predicate<Location> isAvailable) {
        return file.action().isObject()
                && !removedLater.contains(file.key())
                && !file.partsIn(late.store().root())
                        .map(parts -> parts.stream().allMatch(isAvailable))
                        .orElse(false);
    }

    private boolean exists(Location file) {
        return late.store().stat(file).isPresent();
    }

    /** For a write without a seal, which alone can have let writers by path in. In an object store, one has replaced the seal. */
    private boolean isBuiltOn(TableState table) {
        return late.beginsLog()
                || AdoptedVersion.canBeOverwritten(table)
                || (table.isManaged() && hasWritesByPath(table));
    }

    private boolean hasWritesByPath(TableState table) {
        PublishedFiles files = new PublishedFiles(late.store());
        return late.latestPublished() > table.log().latest().version()
                || table.log().unpublished().stream()
                        .anyMatch(commit -> files.match(commit) == PublishedFiles.Match.OTHER);
    }
}
