package dev.sluice.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConvoyTest {
    private static final Duration FOR_EVER = Duration.ofHours(1);

    private final List<List<String>> trips = new CopyOnWriteArrayList<>();
    private final Semaphore slowOnesMayEnd = new Semaphore(0);

    @Test
    void aQuestionThatFindsALaneFreeGoesAlone() {
        Convoy<String, String> convoy = convoy(10, FOR_EVER);

        assertThat(List.of(convoy.ask("a"), convoy.ask("b"))).containsExactly("A", "B");
        assertThat(trips).containsExactly(List.of("a"), List.of("b"));
    }

    @Test
    void thoseThatWaitGoTogetherAndGetTheirOwnAnswers() throws Exception {
        List<Future<String>> asked = behindASlowOne(convoy(10, FOR_EVER), "a", "b", "c");

        assertThat(List.of(asked.get(0).get(), asked.get(1).get(), asked.get(2).get()))
                .containsExactly("A", "B", "C");
        assertThat(trips).containsExactly(List.of("slow"), List.of("a", "b", "c"));
    }

    @Test
    void nobodyJoinsAGroupThatHasSetOff() throws Exception {
        Convoy<String, String> convoy = convoy(10, FOR_EVER);
        behindASlowOne(convoy, "slow", "a");
        await().until(() -> trips.size() == 2);

        Future<String> late = ask(convoy, "a");
        slowOnesMayEnd.release();

        assertThat(late.get()).isEqualTo("A");
        assertThat(trips).containsExactly(List.of("slow"), List.of("slow", "a"), List.of("a"));
    }

    @Test
    void aGroupHasABoundedSize() throws Exception {
        for (Future<String> answer : behindASlowOne(convoy(2, FOR_EVER), "a", "b", "c", "d")) {
            answer.get();
        }

        assertThat(trips).containsExactlyInAnyOrder(List.of("slow"), List.of("a", "b"), List.of("c", "d"));
    }

    @Test
    void stuckWorkHoldsNobodyElseUp() throws Exception {
        Convoy<String, String> convoy = convoy(10, Duration.ofMillis(1));
        Future<String> stuck = ask(convoy, "slow");

        assertThat(convoy.ask("a")).isEqualTo("A");
        assertThat(stuck).isNotDone();
        slowOnesMayEnd.release();
        assertThat(stuck.get()).isEqualTo("SLOW");
    }

    @Test
    void aQuestionThatItsGroupLeavesOpenGoesAlone() throws Exception {
        List<Future<String>> asked = behindASlowOne(convoy(10, FOR_EVER), "a", "awkward");

        assertThat(asked.get(1).get()).isEqualTo("AWKWARD");
        assertThat(trips).containsExactly(List.of("slow"), List.of("a", "awkward"), List.of("awkward"));
    }

    @Test
    void aFailureReachesEveryMemberAndFreesTheLane() {
        Convoy<String, String> convoy = convoy(10, FOR_EVER);

        assertThat(behindASlowOne(convoy, "a", "fatal"))
                .hasSize(2)
                .allSatisfy(answer ->
                        assertThatThrownBy(answer::get).hasCauseExactlyInstanceOf(IllegalStateException.class));
        assertThat(convoy.ask("b")).isEqualTo("B");
    }

    private List<Future<String>> behindASlowOne(Convoy<String, String> convoy, String... questions) {
        Future<String> slow = ask(convoy, "slow");
        List<Future<String>> answers =
                Stream.of(questions).map(question -> ask(convoy, question)).toList();
        assertThat(slow).isNotDone();
        slowOnesMayEnd.release();
        return answers;
    }

    /** Returns once the asking thread waits. */
    private static Future<String> ask(Convoy<String, String> convoy, String question) {
        FutureTask<String> answer = new FutureTask<>(() -> convoy.ask(question));
        Thread thread = new Thread(answer);
        thread.setDaemon(true);
        thread.start();
        await().until(() ->
                Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING).contains(thread.getState()));
        return answer;
    }

    private Convoy<String, String> convoy(int mostMembers, Duration longestWait) {
        return new Convoy<>(new Capitals(), new Convoy.Bounds(1, mostMembers, longestWait));
    }

    private final class Capitals implements Convoy.Work<String, String> {
        @Override
        public String alone(String question) {
            travel(List.of(question));
            return question.toUpperCase(Locale.ROOT);
        }

        @Override
        public Map<Integer, String> together(List<String> questions) {
            travel(questions);
            Map<Integer, String> answers = new HashMap<>();
            for (int place = 0; place < questions.size(); place++) {
                if (!questions.get(place).equals("awkward")) {
                    answers.put(place, questions.get(place).toUpperCase(Locale.ROOT));
                }
            }
            return answers;
        }

        private void travel(List<String> questions) {
            trips.add(List.copyOf(questions));
            if (questions.contains("slow")) {
                slowOnesMayEnd.acquireUninterruptibly();
            }
            if (questions.contains("fatal")) {
                throw new IllegalStateException("fatal");
            }
        }
    }
}
