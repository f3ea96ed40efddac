package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.storage.SpillingSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * The parts of a table's state on which the commits after a {@link LateWrite} have the last word, whatever a checkpoint says. A file
 * goes by the key of its {@link LogicalFile}.
 */
final class LaterChanges {
    private final SpillingSet named = new SpillingSet();
    private final SpillingSet removed = new SpillingSet();
    private final SpillingSet namedByRivals = new SpillingSet();
    private final SpillingSet expectedAtStart = new SpillingSet();
    private final Set<String> applications = new HashSet<>();
    private boolean statesMetadata;

    void add(String file) {
        named.add(file);
    }

    /** @param provesPresence whether the file must have been there before the write, unless a commit since has added it */
    void remove(String file, boolean provesPresence) {
        removed.add(file);
        if (named.add(file) && provesPresence && !namedByRivals.contains(file)) {
            expectedAtStart.add(file);
        }
    }

    /** For another write of the same version that the table is to have. Its files stay open, since a checkpoint may contradict it. */
    void noteRival(String file, boolean removesIt) {
        namedByRivals.add(file);
        if (removesIt) {
            removed.add(file);
        }
    }

    /** Also takes the late write's own, whose metadata and batches replace others without naming them. */
    void note(Footprint commit) {
        statesMetadata |= commit.stated("metaData").isPresent();
        applications.addAll(commit.applications());
    }

    boolean removes(String file) {
        return removed.contains(file);
    }

    SpillingSet expectedAtStart() {
        return expectedAtStart;
    }

    /** The file, the schema or the stream's batch that an action is about. Nothing if these changes decide it. */
    Optional<String> openEntryOf(ObjectNode action) {
        if (action.hasNonNull("metaData")) {
            return Optional.of(action.at("/metaData/schemaString").asText()).filter(any -> !statesMetadata);
        }
        if (action.hasNonNull("txn")) {
            String application = action.at("/txn/appId").asText();
            return Optional.of(application + "\0" + action.at("/txn/version"))
                    .filter(any -> !applications.contains(application));
        }
        return LogicalFile.in(action).map(LogicalFile::key).filter(file -> !named.contains(file));
    }
}
