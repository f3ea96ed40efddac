package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.Actions;
import dev.sluice.storage.SpillingSet;
import java.util.Optional;

/** The files and the tombstones in a version or a compacted log file, which show what writes it has. */
final class Traces {
    private final SpillingSet traces = new SpillingSet();

    /** Returns the trace, if the action leaves a new one. That of an {@code add} is the key of its {@link LogicalFile}. */
    Optional<String> add(ObjectNode action) {
        return traceOf(action).filter(traces::add);
    }

    /** Whether there is each file that the write adds and none that it removes, whatever later commits do with them. */
    boolean agreeWith(SavedWrite write) {
        try (Actions actions = write.actions()) {
            return actions.stream()
                    .allMatch(action -> LogicalFile.in(action)
                            .map(file -> traces.contains(file.key()) == action.hasNonNull("add"))
                            .orElse(true));
        }
    }

    /** Whether there is a file that the write adds, or a tombstone that the write made. */
    boolean pointTo(SavedWrite write) {
        try (Actions actions = write.actions()) {
            return actions.stream().flatMap(action -> traceOf(action).stream()).anyMatch(traces::contains);
        }
    }

    /** Two writes can remove the same file, but hardly in the same millisecond. */
    private static Optional<String> traceOf(ObjectNode action) {
        return LogicalFile.in(action)
                .map(file -> action.hasNonNull("add")
                        ? file.key()
                        : file.key() + "\0" + file.action().path("deletionTimestamp"));
    }
}
