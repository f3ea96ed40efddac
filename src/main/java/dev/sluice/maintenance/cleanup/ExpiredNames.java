package dev.sluice.maintenance.cleanup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.FileActions;
import dev.sluice.maintenance.table.MaintainedTable;
import dev.sluice.model.Location;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Some of the files that expired commits and tombstones name. Most tables never ask, so the log is read only on first use. */
final class ExpiredNames {
    private final MaintainedTable table;
    private final long first;
    private final long last;
    private final Predicate<Location> isWanted;
    private @Nullable Set<String> keys;

    ExpiredNames(MaintainedTable table, long first, long last, Predicate<Location> isWanted) {
        this.table = table;
        this.first = first;
        this.last = last;
        this.isWanted = isWanted;
    }

    Set<String> keys() {
        if (keys == null) {
            keys = read();
        }
        return keys;
    }

    private Set<String> read() {
        Set<String> found = new HashSet<>();
        Consumer<JsonNode> note = action -> FileActions.filesOf(table.store().root(), action)
                .filter(isWanted)
                .forEach(file -> found.add(file.key()));
        for (long version = first; version <= last; version++) {
            readCommit(version, note);
        }
        table.log().forEach(action -> {
            if (action.hasNonNull("remove")) {
                note.accept(action.get("remove"));
            }
        });
        return found;
    }

    /** A commit that cannot be read only makes its files stay. */
    private void readCommit(long version, Consumer<JsonNode> note) {
        Actions.unlessUnreadable(
                () -> {
                    FileActions.of(table.commits().version(version), note);
                    return true;
                },
                false);
    }
}
