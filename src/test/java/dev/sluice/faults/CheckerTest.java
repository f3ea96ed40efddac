package dev.sluice.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.faults.Checker.Breach;
import dev.sluice.faults.Checker.Violation;
import dev.sluice.faults.History.Attempt;
import dev.sluice.faults.History.Listed;
import dev.sluice.faults.History.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test plants one fault in a sound history, in which a wins version 1, and b wins version 2 from c. */
class CheckerTest {
    private final History history = new History();
    private final Outcome outcome =
            new Outcome(new TreeMap<>(Map.of(1L, "a", 2L, "b")), new HashMap<>(Map.of(1L, "a", 2L, "b")));

    @BeforeEach
    void soundHistory() {
        history.attempts.addAll(List.of(
                new Attempt(1, "a", null, 0),
                new Attempt(1, "a", null, 429),
                new Attempt(1, "a", null, 200),
                new Attempt(2, "b", "mark of b", 200),
                new Attempt(2, "c", "mark of c", 409)));
        history.views.addAll(List.of(
                new View(10, 20, 2, "mark of b", List.of(new Listed(2, "b"), new Listed(1, "a"))),
                // Older, but it was asked for before the other was answered.
                new View(15, 30, 1, null, List.of())));
        assertThat(breaches()).isEmpty();
    }

    @Test
    void aVersionAcknowledgedToTwoWriters() {
        history.attempts.add(new Attempt(2, "d", null, 200));
        assertThat(breaches()).contains(Breach.ACKNOWLEDGED_TWICE);
    }

    @Test
    void anAcknowledgedCommitThatIsMissing() {
        history.attempts.add(new Attempt(3, "d", null, 200));
        assertThat(breaches()).containsExactly(Breach.ACKNOWLEDGED_BUT_MISSING);
    }

    @Test
    void aRefusedCommitThatWasApplied() {
        ratify(3, "d", 400);
        assertThat(breaches()).containsExactly(Breach.REFUSED_BUT_APPLIED);
    }

    @Test
    void aResendOfAStoredCommitThatIsCalledAConflict() {
        ratify(3, "d", 503, 409);
        assertThat(breaches()).containsExactly(Breach.REFUSED_BUT_APPLIED);
    }

    @Test
    void aSkippedVersion() {
        ratify(4, "d", 200);
        assertThat(breaches()).containsExactly(Breach.GAP_IN_VERSIONS);
    }

    @Test
    void aStaleLoad() {
        history.views.add(new View(31, 40, 1, null, List.of()));
        assertThat(breaches()).containsExactly(Breach.LOAD_WENT_BACK);
    }

    @Test
    void tornLoads() {
        history.views.addAll(List.of(
                new View(1, 50, 2, null, List.of()),
                new View(1, 50, 1, "mark of b", List.of()),
                new View(1, 50, 2, "mark of c", List.of()),
                new View(1, 50, 3, "mark of b", List.of()),
                new View(1, 50, 2, "mark of b", List.of(new Listed(1, "a"))),
                new View(1, 50, 2, "mark of b", List.of(new Listed(2, "c")))));
        assertThat(breaches()).hasSize(6).containsOnly(Breach.LOAD_TORN);
    }

    @Test
    void aPublishedLogWithAWrongAMissingAndAnExtraVersion() {
        outcome.published().put(1L, "other bytes");
        outcome.published().remove(2L);
        outcome.published().put(3L, "other bytes");
        assertThat(breaches()).hasSize(3).containsOnly(Breach.PUBLISHED_DIFFERS);
    }

    @Test
    void afterRecoveryOnlyAnUnpublishedVersionMayHaveGoneToAnotherWriter() {
        history.attempts.add(new Attempt(3, "forgotten", null, 200));
        ratify(3, "d", 200);
        assertThat(breachesAfterRecovery(Map.of(1L, "a", 2L, "b"))).isEmpty();
        assertThat(breachesAfterRecovery(Map.of(1L, "a", 2L, "b", 3L, "forgotten")))
                .containsExactly(Breach.PUBLISHED_DIFFERS, Breach.ACKNOWLEDGED_TWICE);
    }

    @Test
    void afterRecoveryAnAcknowledgedCommitThatIsInNoSnapshot() {
        history.attempts.add(new Attempt(2, "d", null, 200));
        assertThat(breachesAfterRecovery(Map.of(1L, "a"))).containsExactly(Breach.ACKNOWLEDGED_BUT_MISSING);
    }

    @Test
    void afterRecoveryAConflictForAPublishedCommit() {
        history.attempts.add(new Attempt(1, "a", null, 409));
        assertThat(breachesAfterRecovery(Map.of(1L, "a"))).containsExactly(Breach.REFUSED_BUT_APPLIED);
    }

    private List<Breach> breachesAfterRecovery(Map<Long, String> publishedAtLoss) {
        return Checker.checkRecovery(history, publishedAtLoss, outcome).stream()
                .map(Violation::breach)
                .toList();
    }

    private void ratify(long version, String file, int... statuses) {
        IntStream.of(statuses).forEach(status -> history.attempts.add(new Attempt(version, file, null, status)));
        outcome.ratified().put(version, file);
        outcome.published().put(version, file);
    }

    private List<Breach> breaches() {
        return Checker.check(history, outcome).stream().map(Violation::breach).toList();
    }
}
