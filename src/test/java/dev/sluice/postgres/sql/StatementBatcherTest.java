package dev.sluice.postgres.sql;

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
class StatementBatcherTest {
    private static final Duration FOR_EVER = Duration.ofHours(1);

    private final List<List<String>> trips = new CopyOnWriteArrayList<>();
    private final Semaphore slowOnesMayEnd = new Semaphore(0);

    @Test
    void aQuestionThatFindsALaneFreeGoesAlone() {
        StatementBatcher<String, String> batcher = batcher(10, FOR_EVER);

        assertThat(List.of(batcher.ask("a"), batcher.ask("b"))).containsExactly("A", "B");
        assertThat(trips).containsExactly(List.of("a"), List.of("b"));
    }

    @Test
    void thoseThatWaitGoTogetherAndGetTheirOwnAnswers() throws Exception {
        List<Future<String>> asked = behindASlowOne(batcher(10, FOR_EVER), "a", "b", "c");

        assertThat(List.of(asked.get(0).get(), asked.get(1).get(), asked.get(2).get()))
                .containsExactly("A", "B", "C");
        assertThat(trips).containsExactly(List.of("slow"), List.of("a", "b", "c"));
    }

    @Test
    void nobodyJoinsAGroupThatHasSetOff() throws Exception {
        StatementBatcher<String, String> batcher = batcher(10, FOR_EVER);
        behindASlowOne(batcher, "slow", "a");
        await().until(() -> trips.size() == 2);

        Future<String> late = ask(batcher, "a");
        slowOnesMayEnd.release();

        assertThat(late.get()).isEqualTo("A");
        assertThat(trips).containsExactly(List.of("slow"), List.of("slow", "a"), List.of("a"));
    }

    @Test
    void aGroupHasABoundedSize() throws Exception {
        for (Future<String> answer : behindASlowOne(batcher(2, FOR_EVER), "a", "b", "c", "d")) {
            answer.get();
        }

        assertThat(trips).containsExactlyInAnyOrder(List.of("slow"), List.of("a", "b"), List.of("c", "d"));
    }

    @Test
    void aBatchCollectsUntilTheIntervalHasPassed() throws Exception {
        StatementBatcher<String, String> batcher =
                new StatementBatcher<>(new Capitals(), new StatementBatcher.Bounds(1, 10, FOR_EVER, FOR_EVER));
        assertThat(batcher.ask("first")).isEqualTo("FIRST");
        FutureTask<String> leader = new FutureTask<>(() -> batcher.ask("a"));
        Thread leading = startUntilItWaits(leader);
        Future<String> follower = ask(batcher, "b");

        leading.interrupt();

        assertThat(List.of(leader.get(), follower.get())).containsExactly("A", "B");
        assertThat(trips).containsExactly(List.of("first"), List.of("a", "b"));
    }

    @Test
    void stuckWorkHoldsNobodyElseUp() throws Exception {
        StatementBatcher<String, String> batcher = batcher(10, Duration.ofMillis(1));
        Future<String> stuck = ask(batcher, "slow");

        assertThat(batcher.ask("a")).isEqualTo("A");
        assertThat(stuck).isNotDone();
        slowOnesMayEnd.release();
        assertThat(stuck.get()).isEqualTo("SLOW");
    }

    @Test
    void aQuestionThatItsGroupLeavesOpenGoesAlone() throws Exception {
        List<Future<String>> asked = behindASlowOne(batcher(10, FOR_EVER), "a", "awkward");

        assertThat(asked.get(1).get()).isEqualTo("AWKWARD");
        assertThat(trips).containsExactly(List.of("slow"), List.of("a", "awkward"), List.of("awkward"));
    }

    @Test
    void aFailureReachesEveryMemberAndFreesTheLane() {
        StatementBatcher<String, String> batcher = batcher(10, FOR_EVER);

        assertThat(behindASlowOne(batcher, "a", "fatal"))
                .hasSize(2)
                .allSatisfy(answer ->
                        assertThatThrownBy(answer::get).hasCauseExactlyInstanceOf(IllegalStateException.class));
        assertThat(batcher.ask("b")).isEqualTo("B");
    }

    private List<Future<String>> behindASlowOne(StatementBatcher<String, String> batcher, String... questions) {
        Future<String> slow = ask(batcher, "slow");
        List<Future<String>> answers =
                Stream.of(questions).map(question -> ask(batcher, question)).toList();
        assertThat(slow).isNotDone();
        slowOnesMayEnd.release();
        return answers;
    }

    /** Returns once the asking thread waits. */
    private static Future<String> ask(StatementBatcher<String, String> batcher, String question) {
        FutureTask<String> answer = new FutureTask<>(() -> batcher.ask(question));
        startUntilItWaits(answer);
        return answer;
    }

    private static Thread startUntilItWaits(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
        await().until(() ->
                Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING).contains(thread.getState()));
        return thread;
    }

    private StatementBatcher<String, String> batcher(int mostMembers, Duration longestWait) {
        return new StatementBatcher<>(
                new Capitals(), new StatementBatcher.Bounds(1, mostMembers, longestWait, Duration.ZERO));
    }

    private final class Capitals implements StatementBatcher.Work<String, String> {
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
