package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.TableState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The writes that the server has saved, and that a {@link LateWrite} has overwritten before a release could settle them. Each comes
 * back if it conflicts with nothing, or if the table needs it.
 */
final class EarlierWrites {
    private final List<SavedWrite> all;
    private final List<SavedWrite> returning = new ArrayList<>();
    private final List<ObjectNode> header = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private Optional<String> doubt = Optional.empty();

    private EarlierWrites(List<SavedWrite> all) {
        this.all = all;
    }

    static List<SavedWrite> find(LateWrite late) {
        if (!AdoptedVersion.canBeOverwritten(late.store().root())) {
            return List.of();
        }
        return SavedWrite.find(late.store(), late.version()).stream()
                .filter(other -> !other.name().equals(late.saved().name()) && !NextCommit.mentions(other))
                .toList();
    }

    /**
     * @param metaData that the writes were made for
     * @param keepsLateWrite if so, each must also fit that one
     */
    static EarlierWrites check(LateWrite late, TableState table, JsonNode metaData, boolean keepsLateWrite) {
        EarlierWrites earlier = new EarlierWrites(find(late));
        for (SavedWrite write : earlier.all) {
            List<SavedWrite> others = Stream.concat(
                            earlier.returning.stream(), keepsLateWrite ? Stream.of(late.saved()) : Stream.empty())
                    .toList();
            earlier.take(write, new LateWriteCheck(late.precededBy(write), table, metaData, others));
        }
        return earlier;
    }

    /** For a repair that leaves the table as readers see it, with these writes or without them. */
    static EarlierWrites unchanged(List<SavedWrite> writes) {
        EarlierWrites earlier = new EarlierWrites(writes);
        writes.forEach(write -> earlier.warnings.add(Warnings.otherWrite(write)));
        return earlier;
    }

    /** In the order in which they were saved. */
    List<SavedWrite> all() {
        return all;
    }

    List<SavedWrite> returning() {
        return returning;
    }

    /** The protocol and the metadata that the returning writes put in force. */
    List<ObjectNode> header() {
        return header;
    }

    List<String> warnings() {
        return warnings;
    }

    /** The first warning that the owner must hear before the release, and not only after it. */
    Optional<String> doubt() {
        return doubt;
    }

    private void take(SavedWrite write, LateWriteCheck found) {
        Optional<String> obstacle = found.lostFile().or(found::conflict);
        boolean returns = obstacle.isEmpty() || (found.lostFile().isEmpty() && found.isNeeded());
        if (returns) {
            returning.add(write);
            header.addAll(found.headerInForce());
        }
        String warning = Warnings.earlierWrite(write, returns, obstacle);
        warnings.add(warning);
        doubt = doubt.or(() -> obstacle.map(any -> warning));
    }
}
