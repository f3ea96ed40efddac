package dev.sluice.adoption;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.LogReplay;
import dev.sluice.storage.SpillingSet;
import java.util.HashSet;
import java.util.List;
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
    private final Set<List<Object>> restated = new HashSet<>();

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

    /** Also takes the late write's own, whose metadata, batches and domains replace others without naming them. */
    void note(Footprint commit) {
        restated.addAll(commit.subjects());
    }

    boolean removes(String file) {
        return removed.contains(file);
    }

    SpillingSet expectedAtStart() {
        return expectedAtStart;
    }

    /** The file that an action is about, or any other part of the state with its value. Nothing if these changes decide it. */
    Optional<String> openEntryOf(ObjectNode action) {
        Optional<LogicalFile> file = LogicalFile.in(action);
        if (file.isPresent()) {
            return file.map(LogicalFile::key).filter(key -> !named.contains(key));
        }
        return Optional.of(LogReplay.subjectOf(action))
                .filter(subject -> !subject.isEmpty() && !restated.contains(subject))
                .map(subject -> subject + "\0" + ActionValue.of(action));
    }
}
