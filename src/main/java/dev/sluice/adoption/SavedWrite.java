package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.FileActions;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The copy of a {@link LateWrite}. Its commit lies beside the folder of its files, under the same name with {@code .json}.
 *
 * @param commit where the write's actions are read from
 */
record SavedWrite(long version, Location commit, FileCopies files) {
    private static final String EXTENSION = ".json";

    static SavedWrite of(LateWrite late) {
        String name = prefix(late.version()) + late.commit().modifiedAt();
        return new SavedWrite(late.version(), late.commit().location(), FileCopies.named(late.store(), name));
    }

    /** Every write that was saved for a version. */
    static List<SavedWrite> find(ObjectStore store, long version) {
        try (Stream<ObjectStore.Entry> commits = store.list(FileCopies.parentFolder(store), prefix(version))) {
            return commits.map(commit -> commit.location().fileName())
                    .takeWhile(name -> name.startsWith(prefix(version)))
                    .filter(name -> name.endsWith(EXTENSION))
                    .map(name -> new SavedWrite(
                            version,
                            FileCopies.parentFolder(store).child(name),
                            FileCopies.named(store, name.substring(0, name.length() - EXTENSION.length()))))
                    .toList();
        }
    }

    /** Safe to repeat: it goes on where it was cut short. */
    void save() {
        FileCopies.copy(
                store(),
                commit,
                FileCopies.parentFolder(store()).child(files.folder().fileName() + EXTENSION));
        try (Stream<Location> written = filesOf(SavedWrite::hasNewRows)) {
            written.forEach(file -> {
                if (!files.save(file)) {
                    files.saveFrom(uncommitted(), file);
                }
            });
        }
    }

    /** Brings back the files that a vacuum has deleted since they were copied. */
    void putBack() {
        try (Stream<Location> written = filesOf(action -> true)) {
            written.forEach(file -> {
                if (!files.putBack(file)) {
                    uncommitted().putBack(file);
                }
            });
        }
    }

    /** Whether the file is in its place, or can be put back. */
    boolean isAvailable(Location file) {
        return store().stat(file).isPresent()
                || files.has(file)
                || uncommitted().has(file);
    }

    /** The first file that the copy should hold, and cannot. */
    Optional<Location> missingFile() {
        try (Stream<Location> written = filesOf(SavedWrite::hasNewRows)) {
            return written.filter(file -> !isAvailable(file)).findFirst();
        }
    }

    private static String prefix(long version) {
        return TableLayout.padded(version) + ".";
    }

    /** Change data counts. The rows of a compaction are in the files that it replaced. */
    private static boolean hasNewRows(JsonNode action) {
        return action.hasNonNull("cdc") || action.at("/add/dataChange").asBoolean();
    }

    private ObjectStore store() {
        return files.store();
    }

    private FileCopies uncommitted() {
        return UncommittedFiles.copiesIn(store());
    }

    /** Close the stream. */
    private Stream<Location> filesOf(Predicate<JsonNode> isWanted) {
        return new Actions(store(), commit)
                .stream()
                        .filter(isWanted)
                        .map(action -> action.path(action.hasNonNull("add") ? "add" : "cdc"))
                        .filter(JsonNode::isObject)
                        .flatMap(file -> FileActions.filesOf(store().root(), file));
    }
}
