package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.log.read.FileActions;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The table at the last sound version before a {@link LateWrite}, which a repair makes readers start from again. */
final class StartState {
    private final LateWrite late;
    private final LateWriteCheck found;
    private final Predicate<Location> exists;
    private final SpillingSet entries = new SpillingSet();
    private final SpillingSet traces = new SpillingSet();
    private Optional<Location> missingFile = Optional.empty();

    StartState(LateWrite late, LateWriteCheck found) {
        this.late = late;
        this.found = found;
        exists = AdoptedVersion.canBeOverwritten(late.store().root()) ? listing(late.store()) : file -> true;
        ActionsInForce.forEach(late.store(), late.lastSound(), this::take);
    }

    /** Those of its live files and its schema, as {@link #entryOf} gives them. */
    SpillingSet entries() {
        return entries;
    }

    /** The file or the schema that an action is about. Nothing if later commits decide that anyway. */
    Optional<String> entryOf(ObjectNode action) {
        if (action.hasNonNull("metaData")) {
            return Optional.of(action.at("/metaData/schemaString").asText()).filter(any -> !found.decidesSchema());
        }
        return LogicalFile.in(action).map(LogicalFile::key).filter(file -> !found.isNamedLater(file));
    }

    /** A file that stays in the table whatever becomes of the write, but is gone. An overwritten write may have replaced it. */
    Optional<Location> missingFile() {
        return missingFile;
    }

    /** For a log that begins with a checkpoint of the write's version. */
    boolean wasMadeBy(SavedWrite write) {
        try (Actions actions = write.actions()) {
            return actions.stream().flatMap(action -> traceOf(action).stream()).anyMatch(traces::contains);
        }
    }

    private void take(ObjectNode action) {
        if (late.beginsLog()) {
            traceOf(action).ifPresent(traces::add);
        }
        if (!action.hasNonNull("remove")) {
            entryOf(action).ifPresent(entry -> {
                entries.add(entry);
                if (action.hasNonNull("add") && !found.isChangedByWrite(entry)) {
                    lookFor(action.get("add"));
                }
            });
        }
    }

    private void lookFor(JsonNode add) {
        missingFile = missingFile.or(() -> FileActions.filesOf(late.store().root(), add)
                .filter(exists.negate())
                .findFirst());
    }

    /** Two writes can remove the same file, but hardly in the same millisecond. */
    private static Optional<String> traceOf(ObjectNode action) {
        return LogicalFile.in(action)
                .map(file -> file.key() + "\0" + action.at("/remove/deletionTimestamp") + action.hasNonNull("add"));
    }

    private static Predicate<Location> listing(ObjectStore store) {
        SpillingSet keys = new SpillingSet();
        try (Stream<ObjectStore.Entry> files = store.walk(store.root())) {
            files.forEach(file -> keys.add(file.location().key()));
        }
        return file -> keys.contains(file.key());
    }
}
