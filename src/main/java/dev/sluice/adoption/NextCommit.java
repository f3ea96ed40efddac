package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.Actions;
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
import java.util.function.Function;

/**
 * Adds actions to the commit after a late write, which is the seal if there is one. No stalled job means to write that version, so
 * what it says holds even if another job overwrites the write.
 */
final class NextCommit {
    private NextCommit() {}

    /** The repeated files change no data, so streams and the change feed get their rows once. */
    static void repeat(SavedWrite write) {
        append(write, action -> {
            if (action.path(kindOfFile(action)) instanceof ObjectNode file) {
                file.put("dataChange", false);
            }
            return Optional.of(action);
        });
    }

    /** Adds what follows from each of the write's actions. The commit's own actions come later, so they win. Safe to repeat. */
    static void append(SavedWrite write, Function<ObjectNode, Optional<ObjectNode>> consequence) {
        ObjectStore store = write.store();
        Location commit = TableLayout.publishedCommit(store.root(), write.version() + 1);
        SpillingSet decided = new SpillingSet();
        try (Spool spool = new Spool();
                Actions own = new Actions(store, commit);
                Actions late = write.actions()) {
            while (own.hasNext()) {
                ObjectNode action = own.next();
                subjectOf(action).ifPresent(decided::add);
                spool.line(Json.write(action));
            }
            while (late.hasNext()) {
                Optional<ObjectNode> added = consequence
                        .apply(late.next())
                        .filter(action -> subjectOf(action).filter(decided::add).isPresent());
                if (added.isPresent()) {
                    spool.line(Json.write(added.get()));
                }
            }
            store.put(commit, spool.content());
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error("The server could not write " + Text.quote(commit) + ".", e);
        }
    }

    /** Nothing for the protocol and the metadata, which the release's own commit states, or for what is no part of the state. */
    private static Optional<String> subjectOf(ObjectNode action) {
        if (action.hasNonNull("txn")) {
            return Optional.of("txn " + action.at("/txn/appId").asText());
        }
        if (action.hasNonNull("domainMetadata")) {
            return Optional.of("domain " + action.at("/domainMetadata/domain").asText());
        }
        return action.path(kindOfFile(action)) instanceof ObjectNode file
                ? Optional.of("file " + new LogicalFile(file).key())
                : Optional.empty();
    }

    private static String kindOfFile(ObjectNode action) {
        return action.hasNonNull("add") ? "add" : "remove";
    }
}
