package dev.sluice.postgres.sql;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets questions that arrive while every lane is busy go together, on the thread of the first. A group sets off only after
 * its last member has joined, so no answer is older than its question.
 */
public final class StatementBatcher<Q, A> {
    public interface Work<Q, A> {
        A alone(Q question);

        /**
         * The answers by their questions' places. A question that gets none then goes alone, on its own thread. A failure is
         * every member's.
         */
        Map<Integer, A> together(List<Q> questions);
    }

    /** @param longestWait after this a group leaves without a lane, so that slow or stuck work holds nobody else up */
    record Bounds(int lanes, int mostMembers, Duration longestWait) {}

    private record Group<Q, A>(List<Q> questions, CompletableFuture<Map<Integer, A>> answers) {}

    private final Work<Q, A> work;
    private final Bounds bounds;
    private final Semaphore lanes;
    private @Nullable Group<Q, A> forming;

    StatementBatcher(Work<Q, A> work, Bounds bounds) {
        this.work = work;
        this.bounds = bounds;
        this.lanes = new Semaphore(bounds.lanes());
    }

    A ask(Q question) {
        Group<Q, A> group;
        int place;
        synchronized (this) {
            if (forming == null || forming.questions().size() >= bounds.mostMembers()) {
                forming = new Group<>(new ArrayList<>(), new CompletableFuture<>());
            }
            group = forming;
            place = group.questions().size();
            group.questions().add(question);
        }
        if (place == 0) {
            lead(group);
        }
        A answer = answers(group).get(place);
        return answer != null ? answer : work.alone(question);
    }

    private void lead(Group<Q, A> group) {
        try {
            group.answers().complete(inLane(group));
        } catch (RuntimeException | Error e) {
            group.answers().completeExceptionally(e);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // The yield only makes groups larger.
    private Map<Integer, A> inLane(Group<Q, A> group) {
        boolean hasLane = awaitLane();
        try {
            // When the cores are full, this lets the requests that wait for one catch up and join. Otherwise it does
            // nothing.
            Thread.yield();
            List<Q> questions = close(group);
            return questions.size() == 1 ? Map.of(0, work.alone(questions.get(0))) : work.together(questions);
        } finally {
            if (hasLane) {
                lanes.release();
            }
        }
    }

    private boolean awaitLane() {
        try {
            return lanes.tryAcquire(bounds.longestWait().toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @SuppressWarnings("ReferenceEquality") // A later group may hold equal questions.
    private synchronized List<Q> close(Group<Q, A> group) {
        if (forming == group) {
            forming = null;
        }
        return group.questions();
    }

    private Map<Integer, A> answers(Group<Q, A> group) {
        try {
            return group.answers().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }
}
