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
import java.util.function.Supplier;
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
     * The write that has replaced the adoption, if any. A table that only copied the property from an adopted one was managed by
     * then. The writer may have cleaned the log, up to a checkpoint of its own version.
     */
    Optional<LateWrite> lateWrite(ObjectStore store) {
        if (number == 0 || commit(store).isPresent() || file(store).isEmpty()) {
            return Optional.empty();
        }
        return Stream.of(number - 1, number)
                .flatMap(version -> unlessUnreadable(() -> LogFollower.at(store, version)).stream())
                .findFirst()
                .filter(log -> !log.isCatalogManaged())
                .map(log -> new LateWrite(store, number, log.version()));
    }

    /** Also true once writers by path have gone on, and have cleaned the late write out of the log. */
    boolean isOverwritten(ObjectStore store) {
        return commit(store).isEmpty()
                && (lateWrite(store).isPresent()
                        || unlessUnreadable(() -> !LogFollower.open(store).isCatalogManaged())
                                .orElse(false));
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

    private static <T> Optional<T> unlessUnreadable(Supplier<T> reading) {
        return CatalogException.unless(ErrorKind::isRefusal, reading);
    }
}
