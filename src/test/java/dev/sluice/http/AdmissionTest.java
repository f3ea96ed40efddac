package dev.sluice.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.http.Admission.Ticket;
import dev.sluice.http.Admission.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private final List<String> admitted = new ArrayList<>();
    private final Admission admission = new Admission(2, 2, 100);

    @Test
    void requestsBeyondTheLimitWaitInOrderAndBeyondTheLineAreRefused() {
        Ticket first = enter("first", 0, Verdict.RUN);
        Ticket second = enter("second", 0, Verdict.RUN);
        enter("third", 0, Verdict.WAIT);
        enter("fourth", 0, Verdict.WAIT);
        admission.leave(enter("fifth", 0, Verdict.REFUSE));
        assertThat(admitted).isEmpty();

        admission.leave(second);
        assertThat(admitted).containsExactly("third");
        admission.leave(first);
        assertThat(admitted).containsExactly("third", "fourth");
        assertThat(admission.running()).isEqualTo(2);
    }

    @Test
    void aBodyOverTheAllowanceRunsAloneAndLetsSmallRequestsPass() {
        Ticket medium = enter("medium", 10, Verdict.RUN);
        enter("huge", 500, Verdict.WAIT);
        admission.leave(enter("small", 0, Verdict.RUN));
        assertThat(admitted).isEmpty();

        admission.leave(medium);
        assertThat(admitted).containsExactly("huge");
        enter("another", 10, Verdict.WAIT);
    }

    @Test
    void oneThatStopsWaitingIsNeverAdmitted() {
        Ticket running = enter("running", 100, Verdict.RUN);
        Ticket late = enter("late", 100, Verdict.WAIT);
        Ticket gone = enter("gone", 100, Verdict.WAIT);

        assertThat(admission.giveUp(late)).isTrue();
        assertThat(admission.giveUp(running)).isFalse();
        admission.leave(gone);
        admission.leave(running);

        assertThat(admitted).isEmpty();
        assertThat(admission.running() + admission.waiting()).isZero();
    }

    @Test
    void aPlaceIsKeptUntilItsLastHolderLeaves() {
        Ticket held = enter("held", 100, Verdict.RUN);
        enter("next", 100, Verdict.WAIT);
        assertThat(admission.hold(held)).isTrue();

        admission.leave(held);
        assertThat(admitted).isEmpty();
        admission.leave(held);
        assertThat(admitted).containsExactly("next");
        assertThat(admission.hold(held)).isFalse();
    }

    private Ticket enter(String name, long bytes, Verdict expected) {
        Ticket ticket = new Ticket(bytes, () -> admitted.add(name));
        assertThat(admission.enter(ticket)).as(name).isEqualTo(expected);
        return ticket;
    }
}
