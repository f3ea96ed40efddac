package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/**
 * Goes through a table's state, from the newest commit back. Unlike a {@link LogReplay}, it keeps its memory small however long the
 * log is, and accepts a commit with two actions for one subject. The first of them counts.
 */
public final class ActionsInForce {
    private ActionsInForce() {}

    /** The {@code add} of a wanted file in the last ratified version. */
    public static Optional<JsonNode> findFile(CommitFiles commits, Predicate<JsonNode> wanted) {
        return find(
                        Checkpoint.atOrBefore(commits.store(), commits.log().publishedVersion()),
                        commits.log().latest().version(),
                        commits::version,
                        action -> action.hasNonNull("add") && wanted.test(action.get("add")))
                .map(action -> action.get("add"));
    }

    /** For a published version. Tombstones are among the actions. */
    public static void forEach(ObjectStore store, long version, Consumer<ObjectNode> visitor) {
        find(Checkpoint.atOrBefore(store, version), version, number -> Actions.published(store, number), action -> {
            visitor.accept(action);
            return false;
        });
    }

    private static Optional<ObjectNode> find(
            Checkpoint start, long last, LongFunction<Actions> commits, Predicate<ObjectNode> wanted) {
        SpillingSet decided = new SpillingSet();
        for (long version = last; version > start.version(); version--) {
            try (Actions actions = commits.apply(version)) {
                Optional<ObjectNode> found = first(actions, decided::add, wanted);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        try (CheckpointActions actions = start.allActions()) {
            return first(actions, subject -> !decided.contains(subject), wanted);
        }
    }

    private static Optional<ObjectNode> first(
            Iterator<ObjectNode> actions, Predicate<String> isLastWord, Predicate<ObjectNode> wanted) {
        while (actions.hasNext()) {
            ObjectNode action = actions.next();
            List<Object> subject = LogReplay.subjectOf(action);
            if (!subject.isEmpty() && isLastWord.test(subject.toString()) && wanted.test(action)) {
                return Optional.of(action);
            }
        }
        return Optional.empty();
    }
}
