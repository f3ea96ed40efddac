package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.FileActions;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The copy of a {@link LateWrite}. Its commit lies beside the folder of its files, under the same name with {@code .json}.
 *
 * @param name has the version and a digest of the commit, since several jobs can overwrite one version
 */
record SavedWrite(ObjectStore store, long version, String name) {
    private static final String COMMIT = ".json";
    private static final int DIGEST_CHARACTERS = 16;

    /** For whatever the log has at a version now. It need not be saved yet. */
    static SavedWrite inLog(ObjectStore store, long version) {
        return new SavedWrite(
                store, version, nameOf(store, version, TableLayout.publishedCommit(store.root(), version)));
    }

    /** Every write that was saved for a version, the oldest copy first. */
    static List<SavedWrite> find(ObjectStore store, long version) {
        try (Stream<ObjectStore.Entry> commits = store.list(FileCopies.parentFolder(store), prefix(version))) {
            return commits.takeWhile(commit -> commit.location().fileName().startsWith(prefix(version)))
                    .sorted(Comparator.comparingLong(ObjectStore.Entry::modifiedAt))
                    .map(commit -> commit.location().fileName())
                    .filter(name -> name.endsWith(COMMIT))
                    .map(name -> new SavedWrite(store, version, name.substring(0, name.length() - COMMIT.length())))
                    .toList();
        }
    }

    FileCopies files() {
        return FileCopies.named(store, name);
    }

    boolean isSaved() {
        return store.stat(savedCommit()).isPresent();
    }

    /** From the copy, once there is one. Good for a check, which {@link #saveCommit} later confirms. */
    Actions actions() {
        return new Actions(store, isSaved() ? savedCommit() : published());
    }

    /** For a change to the log. Where another job can have taken the version, they come only from the copy. */
    Actions confirmedActions() {
        return AdoptedVersion.canBeOverwritten(store.root()) ? new Actions(store, savedCommit()) : actions();
    }

    boolean isInLog() {
        return store.stat(published()).isPresent() && name.equals(nameOf(store, version, published()));
    }

    void saveCommit() {
        FileCopies.copy(store, published(), savedCommit());
        if (!name.equals(nameOf(store, version, savedCommit()))) {
            store.delete(savedCommit());
            throw ErrorKind.UNAVAILABLE.error("A writer by path has just overwritten version " + version + " again.");
        }
    }

    /** Safe to repeat: it goes on where it was cut short. */
    void save() {
        saveCommit();
        try (Stream<Location> written = filesOf(SavedWrite::hasNewRows)) {
            written.forEach(file -> {
                if (!files().save(file)) {
                    files().saveFrom(spares(), file);
                }
            });
        }
    }

    /** Brings back the files that a vacuum has deleted since they were copied. */
    void putBack() {
        try (Stream<Location> written = filesOf(action -> true)) {
            written.forEach(file -> {
                if (!files().putBack(file)) {
                    spares().putBack(file);
                }
            });
        }
    }

    /** Whether the file is in its place, or can be put back. */
    boolean isAvailable(Location file) {
        return store.stat(file).isPresent() || files().has(file) || spares().has(file);
    }

    /** The first file that the copy should hold, and cannot. */
    Optional<Location> missingFile() {
        try (Stream<Location> written = filesOf(SavedWrite::hasNewRows)) {
            return written.filter(file -> !isAvailable(file)).findFirst();
        }
    }

    private static String nameOf(ObjectStore store, long version, Location commit) {
        try (InputStream bytes = store.read(commit)) {
            return prefix(version) + DigestUtils.sha256Hex(bytes).substring(0, DIGEST_CHARACTERS);
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error("The server could not read " + Text.quote(commit) + ".", e);
        }
    }

    private static String prefix(long version) {
        return TableLayout.padded(version) + ".";
    }

    /** Change data counts. The rows of a compaction are in the files that it replaced. */
    private static boolean hasNewRows(JsonNode action) {
        return action.hasNonNull("cdc") || action.at("/add/dataChange").asBoolean();
    }

    private Location published() {
        return TableLayout.publishedCommit(store.root(), version);
    }

    private Location savedCommit() {
        return FileCopies.parentFolder(store).child(name + COMMIT);
    }

    private FileCopies spares() {
        return SpareCopies.of(store, version);
    }

    /** Close the stream. */
    private Stream<Location> filesOf(Predicate<JsonNode> isWanted) {
        return actions().stream()
                .filter(isWanted)
                .map(action -> action.path(action.hasNonNull("add") ? "add" : "cdc"))
                .filter(JsonNode::isObject)
                .flatMap(file -> FileActions.filesOf(store.root(), file));
    }
}
