package dev.sluice.maintenance.cleanup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Gate;
import dev.sluice.log.clone.Clones;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.DataPaths;
import dev.sluice.log.read.FileActions;
import dev.sluice.log.read.LogFile;
import dev.sluice.log.read.LogFollower;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the files of a table that its shallow clones read, in any version that their logs still have. */
@Singleton
record CloneFiles(Clones clones, Gate gate, ObjectStores stores) {
    /** Shows the visitor each such file with the name of its clone. A dropped clone counts unless the run is forced. */
    void forEach(Location source, boolean force, BiConsumer<String, Location> visitor) {
        for (Clones.Clone clone : clones.borrowingFrom(source)) {
            if (!clone.dropped() || !force) {
                Consumer<JsonNode> fileActions = action -> DataPaths.absoluteIn(action)
                        .flatMap(path -> Actions.unlessUnreadable(
                                () -> Stream.of(DataPaths.resolve(source, path)), Stream.<Location>empty()))
                        .forEach(file -> visitor.accept(clone.name(), file));
                gate.readAsSystem(clone.id()).ifPresent(table -> read(table, clone.name(), fileActions));
            }
        }
    }

    /** A clone whose folder has been emptied needs nothing. Of one with a damaged log, that is not known. */
    private void read(TableState clone, String name, Consumer<JsonNode> fileActions) {
        try {
            ObjectStore store = stores.open(clone);
            CommitFiles commits = new CommitFiles(store, clone.log());
            List<LogFile> log;
            try (Stream<LogFile> files = LogFile.published(store)) {
                log = files.toList();
            }
            if (log.isEmpty()) {
                return;
            }
            log.stream()
                    .filter(LogFile::isCommit)
                    .forEach(commit -> FileActions.of(commits.version(commit.version()), fileActions));
            LogFollower latest = LogFollower.open(store, fileActions);
            if (clone.isManaged()) {
                latest.readRatified(clone.log());
            }
        } catch (CatalogException e) {
            throw e.kind()
                    .error(
                            "The server cannot tell which files the shallow clone " + Text.quote(name) + " needs. "
                                    + e.getMessage(),
                            e);
        }
    }
}
