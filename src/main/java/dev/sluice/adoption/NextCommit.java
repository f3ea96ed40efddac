package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.adoption.LogRepair.Fate;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogReplay;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import dev.sluice.storage.Spool;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Adds actions to the commit after a late write, which is the seal if there is one. No stalled job means to write that version, so
 * what it says holds even if another job overwrites the write.
 */
final class NextCommit {
    /** The key of a tag in its {@code commitInfo}, before the name of each write that a release has dealt with. */
    private static final String SETTLES = "sluice.lateWrite.";

    /** Such a tag's value, if it is not the {@link Fate} of a write whose actions it repeats or undoes. */
    private static final String LEFT_OUT = "LEFT_OUT";

    /** A tag, if a write that it repeats has read the table to add rows. Its files no longer tell. */
    private static final String REPEATS_MERGE = "sluice.repeatsMerge";

    private NextCommit() {}

    /** The log itself says so, because the owner may delete the copies. */
    static boolean mentions(SavedWrite write) {
        return tagsAfter(write).has(SETTLES + write.name());
    }

    /** Whether it repeats or undoes the write. */
    static boolean settles(SavedWrite write) {
        return hasActions(tagsAfter(write).path(SETTLES + write.name()));
    }

    /** The same for any write of that version. */
    static boolean settlesAny(SavedWrite write) {
        return tagsAfter(write)
                .propertyStream()
                .anyMatch(tag -> tag.getKey().startsWith(SETTLES) && hasActions(tag.getValue()));
    }

    static boolean repeatsMerge(JsonNode commitInfo) {
        return commitInfo.path("tags").has(REPEATS_MERGE);
    }

    /** The repeated files change no data, so streams and the change feed get their rows once. */
    static void repeat(SavedWrite write) {
        if (settles(write)) {
            return;
        }
        Footprint footprint = Footprint.of(write.confirmedActions());
        Consumer<ObjectNode> amendment = own -> {
            if (own.hasNonNull("commitInfo") && footprint.isMerge()) {
                tagsOf(own).put(REPEATS_MERGE, "true");
            } else if (own.get("txn") instanceof ObjectNode batch) {
                // Or a stream would write the kept batch again.
                footprint
                        .lastBatch(batch.path("appId").asText())
                        .ifPresent(kept -> batch.put(
                                "version", Math.max(kept, batch.path("version").asLong())));
            }
        };
        append(
                write,
                Fate.KEPT.name(),
                amendment,
                write.confirmedActions().stream().map(NextCommit::asNoChangeOfData));
    }

    static void undo(SavedWrite write) {
        if (settles(write)) {
            return;
        }
        boolean changesFiles = Footprint.of(write.confirmedActions()).changesFiles();
        Stream<ObjectNode> reversal =
                write.confirmedActions().stream().flatMap(action -> Reversal.undo(action, changesFiles).stream());
        append(write, Fate.REVERSED.name(), own -> {}, reversal);
    }

    /** Adds only the tag, so that no later release brings the write back. */
    static void leaveOut(SavedWrite write) {
        append(write, LEFT_OUT, own -> {}, Stream.empty());
    }

    /** The commit's own actions come later than the added ones, so they win. Closes the stream. */
    private static void append(
            SavedWrite write, String fate, Consumer<ObjectNode> amendment, Stream<ObjectNode> added) {
        ObjectStore store = write.store();
        Location commit = TableLayout.publishedCommit(store.root(), write.version() + 1);
        SpillingSet decided = new SpillingSet();
        try (added;
                Spool spool = new Spool();
                Actions own = new Actions(store, commit)) {
            ObjectNode info = commitInfoOf(store, commit);
            tagsOf(info).put(SETTLES + write.name(), fate);
            amendment.accept(info);
            spool.line(Json.write(info));
            while (own.hasNext()) {
                ObjectNode action = own.next();
                if (!action.hasNonNull("commitInfo")) {
                    amendment.accept(action);
                    subjectOf(action).ifPresent(decided::add);
                    spool.line(Json.write(action));
                }
            }
            for (ObjectNode action : (Iterable<ObjectNode>) added::iterator) {
                if (subjectOf(action).filter(decided::add).isPresent()) {
                    spool.line(Json.write(action));
                }
            }
            store.put(commit, spool.content());
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error("The server could not write " + Text.quote(commit) + ".", e);
        }
    }

    private static ObjectNode asNoChangeOfData(ObjectNode action) {
        LogicalFile.in(action).ifPresent(file -> ((ObjectNode) file.action()).put("dataChange", false));
        return action;
    }

    /** A writer by path may have put it anywhere, or left it out. */
    private static ObjectNode commitInfoOf(ObjectStore store, Location commit) {
        try (Actions actions = new Actions(store, commit)) {
            return actions.stream()
                    .filter(action -> action.hasNonNull("commitInfo"))
                    .findFirst()
                    .orElseGet(Json::object);
        }
    }

    private static boolean hasActions(JsonNode fate) {
        return fate.isTextual() && !fate.asText().equals(LEFT_OUT);
    }

    private static JsonNode tagsAfter(SavedWrite write) {
        return new PublishedFiles(write.store()).commitInfo(write.version() + 1).path("tags");
    }

    private static ObjectNode tagsOf(ObjectNode action) {
        return action.withObjectProperty("commitInfo").withObjectProperty("tags");
    }

    /** Nothing for the protocol and the metadata, which the release's own commit states, or for what is no part of the state. */
    private static Optional<String> subjectOf(ObjectNode action) {
        if (action.hasNonNull("txn") || action.hasNonNull("domainMetadata")) {
            return Optional.of(LogReplay.subjectOf(action).toString());
        }
        // Two engines may escape one path in different ways.
        return LogicalFile.in(action).map(LogicalFile::key);
    }
}
