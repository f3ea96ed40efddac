package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStore;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The version that adopted a table. It is the one version that a stalled writer by path may still mean to write. */
record AdoptedVersion(long number) {
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

    static Optional<AdoptedVersion> of(TableState table) {
        return Optional.ofNullable(table.metadata().properties().get(HandoverCommit.ADOPTED_AT))
                .filter(text -> table.isManaged() && NUMBER.matcher(text).matches())
                .map(text -> new AdoptedVersion(Long.parseLong(text)));
    }

    /** The adoption's own commit, while the log has it. */
    Optional<ObjectStore.Entry> commit(ObjectStore store) {
        JsonNode operation = new PublishedFiles(store).commitInfo(number).path("operation");
        return file(store).filter(file -> operation.asText().equals(CommitFile.ADOPT));
    }

    /**
     * The log before this version, if a writer by path has overwritten the adoption. A table that only copied the property from
     * an adopted one was managed by then, and a log that has been cleaned can no longer tell.
     */
    Optional<LogFollower> logBeforeLateWrite(ObjectStore store) {
        if (number == 0 || commit(store).isPresent() || file(store).isEmpty()) {
            return Optional.empty();
        }
        return CatalogException.unless(ErrorKind::isRefusal, () -> LogFollower.at(store, number - 1))
                .filter(log -> !log.isCatalogManaged());
    }

    /**
     * On a file system, Spark writes a draft, checks that the version is free, and renames the draft. Once the version is taken,
     * every job that has passed that check has its draft in the folder, and fails without it.
     */
    void deleteSparkDrafts(ObjectStore store) {
        String prefix = "." + TableLayout.padded(number) + ".json.";
        try (Stream<ObjectStore.Entry> files = store.list(TableLayout.logFolder(store.root()), prefix)) {
            files.map(ObjectStore.Entry::location)
                    .takeWhile(file -> file.fileName().startsWith(prefix))
                    .forEach(store::delete);
        }
    }

    private Optional<ObjectStore.Entry> file(ObjectStore store) {
        return store.stat(TableLayout.publishedCommit(store.root(), number));
    }
}
