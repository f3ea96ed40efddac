package dev.sluice.export.delta;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.SnapshotActions;
import dev.sluice.log.write.CheckpointWriter;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.Spool;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of an exported Delta log. */
public record PlainLog(ObjectStore store, Location table, CheckpointWriter checkpoints) {
    private static final String CHECKPOINT = ".checkpoint.parquet";
    private static final Pattern VERSIONED = Pattern.compile("\\d{20}\\..*");

    /** Idempotent: an earlier attempt wrote the same bytes, so different ones come from another writer. */
    void writeCommit(long version, Consumer<Consumer<ObjectNode>> actions) {
        Location file = TableLayout.publishedCommit(table, version);
        try (Spool spool = new Spool()) {
            actions.accept(action -> append(spool, action));
            Content content = spool.content();
            if (!store.putIfAbsent(file, content) && !holds(file, content)) {
                throw CatalogException.invalid(
                        "Something else has written " + Text.quote(file) + ". Delete the export and create it again.");
            }
        } catch (IOException | UncheckedIOException e) {
            throw ErrorKind.UNAVAILABLE.error("The server could not write " + Text.quote(file) + ".", e);
        }
    }

    void requireCommit(long version) {
        if (store.stat(TableLayout.publishedCommit(table, version)).isEmpty()) {
            throw ErrorKind.NOT_FOUND.error("Something has deleted version " + version + " of the export.");
        }
    }

    /** Returns the number of actions. */
    public long writeCheckpoint(long version, Stream<ObjectNode> actions) {
        return checkpoints.write(store, folder().child(TableLayout.padded(version) + CHECKPOINT), actions.iterator());
    }

    void pointToCheckpoint(long version, long actions) {
        store.put(
                TableLayout.lastCheckpoint(table),
                Content.of(Json.write(Json.object().put("version", version).put("size", actions)) + "\n"));
    }

    SnapshotActions snapshot(long version) {
        return SnapshotActions.ofPlainLog(store, table, version);
    }

    /** Deletes all that precedes the newest checkpoint written before a time, and returns that checkpoint's version. */
    OptionalLong prune(Instant before) {
        List<Location> old;
        try (Stream<ObjectStore.Entry> files = store.list(folder(), "")) {
            old = files.filter(file ->
                            VERSIONED.matcher(file.location().fileName()).matches())
                    .takeWhile(file -> file.modifiedAt() < before.toEpochMilli())
                    .map(ObjectStore.Entry::location)
                    .toList();
        }
        OptionalLong kept = old.stream()
                .filter(file -> file.fileName().endsWith(CHECKPOINT))
                .mapToLong(PlainLog::version)
                .max();
        old.stream().filter(file -> version(file) < kept.orElse(0)).forEach(store::delete);
        return kept;
    }

    private Location folder() {
        return TableLayout.logFolder(table);
    }

    private boolean holds(Location file, Content content) throws IOException {
        try (InputStream stored = new BufferedInputStream(store.read(file));
                InputStream wanted = new BufferedInputStream(content.open())) {
            int next;
            do {
                next = wanted.read();
                if (stored.read() != next) {
                    return false;
                }
            } while (next >= 0);
            return true;
        }
    }

    private static long version(Location file) {
        return Long.parseLong(file.fileName().substring(0, 20));
    }

    private static void append(Spool spool, ObjectNode action) {
        try {
            spool.line(Json.write(action));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
