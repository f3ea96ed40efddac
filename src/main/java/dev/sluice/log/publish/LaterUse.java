package dev.sluice.log.publish;

import dev.sluice.catalog.commit.PublishedLog;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds evidence in storage that a table was used after the database's last record of it, as happens when the database
 * is restored from a backup. Only existing files are evidence, so a half-purged folder gives none.
 */
@Singleton
public record LaterUse(ObjectStores stores, PublishedLog publishedLog) {
    private static final Pattern VERSIONED = Pattern.compile("\\d{20}\\..*");

    /**
     * Describes the evidence that a staged, dropped or purging managed table was created, restored or written later.
     * Fails if the storage is unreachable.
     */
    public Optional<String> evidence(TableState table) {
        ObjectStore store = stores.openOwnedFolder(table);
        // Starting a purge increments the revision, but does not count as using the table.
        long revision = table.status() == TableStatus.PURGING ? table.revision() - 1 : table.revision();
        OptionalLong mark = RevisionMark.of(stores, table).read();
        if (mark.orElse(revision) > revision) {
            return Optional.of("The table was " + (revision == 0 ? "created" : "restored")
                    + " after what the database knows: storage has revision " + mark.getAsLong()
                    + ", and the database " + revision + ".");
        }
        return laterFile(store, table, TableLayout.logFolder(table.location()), 0)
                .or(() -> otherCommit(table))
                .or(() -> mark.isPresent() ? Optional.empty() : laterStagedCommit(store, table, revision == 0));
    }

    private Optional<String> otherCommit(TableState table) {
        return table.log().unpublished().stream()
                .filter(commit -> !publishedLog.holds(table, commit).orElse(true))
                .findFirst()
                .map(commit ->
                        "The published version " + commit.version() + " is not the one that the database ratified.");
    }

    /**
     * For tables without a {@link RevisionMark}. A staged file for a dropped table's next version may be a refused
     * commit. One for a later version, or any for a table that was never created, proves later use.
     */
    private static Optional<String> laterStagedCommit(ObjectStore store, TableState table, boolean neverCreated) {
        return laterFile(store, table, TableLayout.stagingFolder(table.location()), neverCreated ? 0 : 1);
    }

    private static Optional<String> laterFile(ObjectStore store, TableState table, Location folder, int allowance) {
        long latest = table.log().latest().version();
        try (Stream<ObjectStore.Entry> files = store.list(folder, TableLayout.padded(latest + allowance + 1))) {
            return files.map(ObjectStore.Entry::location)
                    .filter(file -> VERSIONED.matcher(file.fileName()).matches())
                    .findFirst()
                    .map(file -> "The file " + Text.quote(file) + " is past version " + latest
                            + ", the last that the database knows.");
        }
    }
}
