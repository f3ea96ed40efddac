package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.storage.SpillingSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a {@link LateWrite} with the commits after it and with the folder, which no writer has done. */
final class LateWriteCheck {
    private static final String SAME_FILES = "they replace the same files, so rows could be there twice";
    private static final String IRREVERSIBLE = "a clean-up has deleted what it replaced";

    private final LateWrite late;
    private final boolean isManaged;
    private final Footprint own;
    private final SpillingSet added = new SpillingSet();
    private final SpillingSet removed = new SpillingSet();
    private final LaterChanges later = new LaterChanges();
    private Optional<String> conflict = Optional.empty();
    private Optional<String> lostFile = Optional.empty();
    private boolean sharesFiles;
    private boolean isHeaderSuperseded;
    private boolean isReplacedLater;

    /** The {@code metaData} that later writers began with. The seal has it even if the log begins with the write. */
    private JsonNode beforeLaterWriters;

    private JsonNode afterLaterWriters;

    /** Why the write cannot be taken out of the table, as the end of a sentence. */
    private Optional<String> need = Optional.empty();

    /**
     * @param metaData that the write was made for
     * @param others the writes of the same version that the table is to have. They count as later commits
     */
    LateWriteCheck(LateWrite late, TableState table, JsonNode metaData, List<SavedWrite> others) {
        this.late = late;
        isManaged = table.isManaged();
        boolean isSealed = late.seal().isPresent();
        beforeLaterWriters = metaData;
        afterLaterWriters = metaData;
        own = new Footprint(late.saved().actions(), file -> added.add(file.key()), file -> removed.add(file.key()));
        later.note(own);
        others.forEach(other -> compareWithRival(other, metaData));
        CommitFiles commits = new CommitFiles(late.store(), table.log());
        long last =
                Math.max(late.tail().latest(), isManaged ? table.log().latest().version() : 0);
        for (long version = late.version() + 1; version <= last; version++) {
            // It may remove the files of a write that it settles, which no commit adds any more.
            boolean settlesWrite = version == late.version() + 1 && NextCommit.settlesAny(late.saved());
            Actions commit = version <= late.tail().latest() ? commits.published(version) : commits.version(version);
            Footprint next = new Footprint(
                    commit, this::addedLater, file -> removedLater(file, !settlesWrite), this::droppedLater);
            compare("Version " + version, next, own.conflictWith(next, metaData), metaData);
            afterLaterWriters = next.stated("metaData").orElse(afterLaterWriters);
            if (isSealed && version == late.version() + 1) {
                beforeLaterWriters = afterLaterWriters;
            }
        }
        if (isReplacedLater || (!isSealed && hasLetWritersIn(table))) {
            pin("later writers have built on it");
        }
        if (late.beginsLog() && !isSealed) {
            pin(IRREVERSIBLE);
        }
        lookForFiles();
    }

    /** Rules out setting the write aside. The first reason is the one that the owner hears. */
    void pin(String reason) {
        need = need.or(() -> Optional.of(reason));
    }

    /** Whether the table would not be whole without the write. */
    boolean isNeeded() {
        return need.isPresent();
    }

    boolean changesFiles() {
        return own.changesFiles();
    }

    /** Whether a later commit has removed a file that the write adds. */
    boolean isReplacedLater() {
        return isReplacedLater;
    }

    LaterChanges later() {
        return later;
    }

    /** Whether settling the writes can take a file out of the table. Takes the key of a {@link LogicalFile}. */
    boolean mayTakeOut(String file) {
        return later.removes(file) || removed.contains(file) || (own.changesFiles() && added.contains(file));
    }

    /** A sentence on the first later commit that cannot simply follow the write. */
    Optional<String> conflict() {
        return conflict;
    }

    /** A sentence on a file that the write adds, and that a vacuum has deleted before it could be saved. */
    Optional<String> lostFile() {
        return lostFile;
    }

    /** The write's own protocol and metadata, with later changes to labels, unless a later writer has gone by others. */
    List<ObjectNode> headerInForce() {
        return isHeaderSuperseded
                ? List.of()
                : own.header().stream()
                        .map(action -> MetaDataParts.withLabelChanges(action, beforeLaterWriters, afterLaterWriters))
                        .toList();
    }

    /** A sentence, if the write has changed the protocol or the metadata in vain. */
    Optional<String> droppedHeader() {
        return isHeaderSuperseded && !own.header().isEmpty()
                ? Optional.of(Warnings.droppedHeader(late))
                : Optional.empty();
    }

    /**
     * A write that would do harm is never let in. It stays only if it may be in already, and its owner has heard of the harm.
     * Returns the refusal.
     */
    Optional<String> againstKeeping(boolean isChosen, boolean isSeenByReaders) {
        if (isHarmless()) {
            return Optional.empty();
        }
        String harm = Stream.concat(lostFile.stream(), conflict.stream()).collect(Collectors.joining(" "));
        if (!isNeeded() && (lostFile.isPresent() || sharesFiles || !late.tail().hasNewerCommit() || !isSeenByReaders)) {
            return Optional.of(harm + " " + Warnings.SET_ASIDE);
        }
        String advice = mustStay().map(why -> why + " " + Warnings.KEEP).orElse(Warnings.EITHER);
        return isChosen ? Optional.empty() : Optional.of(harm + " " + advice);
    }

    /** For a table that is external already, the call may be a repeat of one that meant another write. Returns the refusal. */
    Optional<String> againstSettingAside(boolean isInDoubt) {
        boolean isNeedless = !isManaged && isHarmless() && !isInDoubt;
        return mustStay().or(() -> isNeedless ? Optional.of(Warnings.harmless(late)) : Optional.empty());
    }

    private boolean isHarmless() {
        return conflict.isEmpty() && lostFile.isEmpty();
    }

    private Optional<String> mustStay() {
        return need.map(reason -> Warnings.cannotSetAside(late, reason));
    }

    private void addedLater(LogicalFile file) {
        String key = file.key();
        later.add(key);
        sharesFiles |= removed.contains(key);
    }

    private void removedLater(LogicalFile file, boolean provesPresence) {
        String key = file.key();
        later.remove(key, provesPresence && !added.contains(key) && !removed.contains(key));
        sharesFiles |= removed.contains(key);
        isReplacedLater |= added.contains(key) && own.changesFiles();
    }

    private void droppedLater(LogicalFile file) {
        String key = file.key();
        later.remove(key, false);
        if (removed.contains(key)) {
            pin(IRREVERSIBLE);
        } else if (added.contains(key)) {
            conflict = conflict.or(() -> Optional.of(Warnings.droppedFile(late, file)));
        }
    }

    /** Neither write has seen the other, so they must fit in either order, and may share no file at all. */
    private void compareWithRival(SavedWrite write, JsonNode metaData) {
        Footprint rival =
                new Footprint(write.actions(), file -> namedByRival(file, false), file -> namedByRival(file, true));
        Optional<String> reason = own.conflictWith(rival, metaData).or(() -> rival.conflictWith(own, metaData));
        compare("Another job's write", rival, reason, metaData);
    }

    private void namedByRival(LogicalFile file, boolean isRemoved) {
        String key = file.key();
        later.noteRival(key, isRemoved);
        sharesFiles |= added.contains(key) || removed.contains(key);
    }

    /** @param reason why they conflict, files apart */
    private void compare(String name, Footprint other, Optional<String> reason, JsonNode metaData) {
        isHeaderSuperseded |= other.supersedes(metaData);
        later.note(other);
        conflict = conflict.or(
                () -> (sharesFiles ? Optional.of(SAME_FILES) : reason).map(why -> Warnings.conflict(late, name, why)));
    }

    private void lookForFiles() {
        try (Actions actions = late.saved().actions()) {
            actions.forEachRemaining(action -> {
                LogicalFile file = new LogicalFile(action.path("add"));
                if (lostFile.isEmpty() && isNeededAndGone(file, late.saved()::isAvailable)) {
                    lostFile = Optional.of(Warnings.lostFile(late, file));
                }
                if (!isNeeded() && action.hasNonNull("remove") && !canBringBack(action.get("remove"))) {
                    pin(IRREVERSIBLE);
                }
            });
        }
    }

    private boolean canBringBack(JsonNode remove) {
        return (!late.beginsLog() || Reversal.canUndo(remove))
                && !isNeededAndGone(new LogicalFile(remove), this::exists);
    }

    private boolean isNeededAndGone(LogicalFile file, Predicate<Location> isAvailable) {
        return file.action().isObject()
                && !later.removes(file.key())
                && !file.partsIn(late.store().root())
                        .map(parts -> parts.stream().allMatch(isAvailable))
                        .orElse(false);
    }

    private boolean exists(Location file) {
        return late.store().stat(file).isPresent();
    }

    /** For a write without a seal. In an object store, a writer by path has replaced it. */
    private boolean hasLetWritersIn(TableState table) {
        return AdoptedVersion.canBeOverwritten(table.location()) || (isManaged && hasWritesByPath(table));
    }

    private boolean hasWritesByPath(TableState table) {
        PublishedFiles files = new PublishedFiles(late.store());
        return late.tail().latest() > table.log().latest().version()
                || table.log().unpublished().stream()
                        .anyMatch(commit -> files.match(commit) == PublishedFiles.Match.OTHER);
    }
}
