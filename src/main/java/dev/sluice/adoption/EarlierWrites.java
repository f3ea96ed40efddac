package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.TableState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The writes that the server has saved, and that a {@link LateWrite} has overwritten before a release could settle them.
 *
 * @param verdicts in the order in which the writes were saved
 * @param header the protocol and the metadata that the returning writes put in force
 */
record EarlierWrites(List<Verdict> verdicts, List<ObjectNode> header) {
    enum Outcome {
        RETURNS,
        /** Despite a conflict, because the table would not be whole without it. */
        MUST_RETURN,
        LEFT_OUT,
        /** The table stays as readers see it, with the write or without it. */
        UNCHANGED
    }

    /** @param obstacle a sentence on what is against its return */
    record Verdict(SavedWrite write, Outcome outcome, Optional<String> obstacle) {
        boolean returns() {
            return outcome == Outcome.RETURNS || outcome == Outcome.MUST_RETURN;
        }

        Verdict unchanged() {
            return new Verdict(write, Outcome.UNCHANGED, obstacle);
        }
    }

    static List<SavedWrite> find(LateWrite late, Inventory inventory) {
        return inventory.writes().stream()
                .filter(other -> !other.name().equals(late.saved().name()) && !NextCommit.mentions(other))
                .toList();
    }

    /**
     * @param metaData that the writes were made for
     * @param keepsLateWrite if so, each must also fit that one
     * @param pinned a write that counts as needed
     */
    static EarlierWrites check(
            List<SavedWrite> writes,
            LateWrite late,
            TableState table,
            JsonNode metaData,
            boolean keepsLateWrite,
            @Nullable SavedWrite pinned) {
        List<Verdict> verdicts = new ArrayList<>();
        List<ObjectNode> header = new ArrayList<>();
        List<SavedWrite> kept = new ArrayList<>(keepsLateWrite ? List.of(late.saved()) : List.of());
        for (SavedWrite write : writes) {
            LateWriteCheck found = new LateWriteCheck(late.precededBy(write), table, metaData, kept);
            Verdict verdict = new Verdict(
                    write,
                    outcome(found, write.equals(pinned)),
                    found.lostFile().or(found::conflict));
            verdicts.add(verdict);
            if (verdict.returns()) {
                kept.add(write);
                header.addAll(found.headerInForce());
            }
        }
        return new EarlierWrites(verdicts, header);
    }

    static EarlierWrites unchecked(List<SavedWrite> writes) {
        return new EarlierWrites(
                writes.stream()
                        .map(write -> new Verdict(write, Outcome.UNCHANGED, Optional.empty()))
                        .toList(),
                List.of());
    }

    /** The table may have any of them, so what is against each still matters. */
    EarlierWrites unchanged() {
        return new EarlierWrites(verdicts.stream().map(Verdict::unchanged).toList(), List.of());
    }

    Stream<SavedWrite> all() {
        return verdicts.stream().map(Verdict::write);
    }

    List<SavedWrite> returning() {
        return verdicts.stream().filter(Verdict::returns).map(Verdict::write).toList();
    }

    /** Whether the owner must hear of them before the release, and not only after it. */
    boolean needConsent() {
        return verdicts.stream().anyMatch(verdict -> verdict.outcome() != Outcome.RETURNS);
    }

    private static Outcome outcome(LateWriteCheck found, boolean isPinned) {
        if (found.lostFile().isPresent()) {
            return Outcome.LEFT_OUT;
        }
        if (found.conflict().isEmpty()) {
            return Outcome.RETURNS;
        }
        return found.isNeeded() || isPinned ? Outcome.MUST_RETURN : Outcome.LEFT_OUT;
    }
}
