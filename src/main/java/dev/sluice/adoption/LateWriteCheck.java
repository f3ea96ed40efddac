package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.TableState;
import dev.sluice.storage.SpillingSet;
import java.util.Optional;

/** Compares a {@link LateWrite} with the commits after it and with the folder, which no writer has done. */
final class LateWriteCheck {
    private static final String SAME_FILES = "they replace the same files, so rows could be there twice";

    private final LateWrite late;
    private final SpillingSet added = new SpillingSet();
    private final SpillingSet removed = new SpillingSet();
    private final SpillingSet removedLater = new SpillingSet();
    private Optional<String> conflict = Optional.empty();
    private boolean sharesFiles;
    private boolean hasLostFiles;
    private boolean isPartOfTable;

    LateWriteCheck(LateWrite late, TableState table) {
        this.late = late;
        CommitFiles commits = new CommitFiles(late.store(), table.log());
        long last = table.isManaged() ? table.log().latest().version() : late.latestPublished();
        isPartOfTable = late.lastSound() == late.version() || (table.isManaged() && hasWritesByPath(table));
        Footprint own = new Footprint(
                commits.published(late.version()), file -> added.add(file.key()), file -> removed.add(file.key()));
        for (long version = late.version() + 1; version <= last; version++) {
            compare(own, version, new Footprint(commits.version(version), this::addedLater, this::removedLater));
        }
        try (Actions actions = commits.published(late.version())) {
            actions.forEachRemaining(action -> {
                hasLostFiles |= isNeededAndMissing(action.path("add"));
                isPartOfTable |= isNeededAndMissing(action.path("remove"));
            });
        }
    }

    /** A sentence on the first later commit that cannot simply follow the write. */
    Optional<String> conflict() {
        return conflict;
    }

    /** Whether a vacuum that did not see the write has deleted files that it adds. */
    boolean hasLostFiles() {
        return hasLostFiles;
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

    private void compare(Footprint own, long version, Footprint later) {
        Optional<String> reason = sharesFiles ? Optional.of(SAME_FILES) : own.conflictWith(later);
        conflict = conflict.or(() -> reason.map(why -> Warnings.conflict(late, version, why)));
    }

    private boolean isNeededAndMissing(JsonNode fileAction) {
        LogicalFile file = new LogicalFile(fileAction);
        return fileAction.isObject() && !removedLater.contains(file.key()) && file.isMissingFrom(late.store());
    }

    /** Only the late write can have let those writers in. */
    private boolean hasWritesByPath(TableState table) {
        PublishedFiles files = new PublishedFiles(late.store());
        return late.latestPublished() > table.log().latest().version()
                || table.log().unpublished().stream()
                        .anyMatch(commit -> files.match(commit) == PublishedFiles.Match.OTHER);
    }
}
