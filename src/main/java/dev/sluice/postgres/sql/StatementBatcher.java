package dev.sluice.postgres.sql;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Collects the requests that arrive while the allowed number of statements is running, and runs them as one batch on the
 * first one's thread. A batch starts only after its last request has joined, so no answer is older than its request.
 */
public final class StatementBatcher<Q, A> {
    public interface Work<Q, A> {
        A alone(Q request);

        /**
         * Returns the answers by their requests' places in the list. A request without an answer is then run alone, on its
         * own thread. An exception fails every request.
         */
        Map<Integer, A> together(List<Q> requests);
    }

    /**
     * When a batch starts.
     *
     * @param maxWait after this a batch starts even if no slot is free, so that a slow statement cannot block the others
     * @param interval how long after the last batch's start the next one goes on collecting
     */
    record Bounds(int slots, int maxSize, Duration maxWait, Duration interval) {}

    private record Batch<Q, A>(List<Q> requests, CompletableFuture<Map<Integer, A>> answers) {}

    private final Work<Q, A> work;
    private final Bounds bounds;
    private final Semaphore slots;
    private @Nullable Batch<Q, A> forming;
    private long lastStartNanos;

    StatementBatcher(Work<Q, A> work, Bounds bounds) {
        this.work = work;
        this.bounds = bounds;
        this.slots = new Semaphore(bounds.slots());
        this.lastStartNanos = System.nanoTime() - bounds.interval().toNanos();
    }

    A ask(Q request) {
        Batch<Q, A> batch;
        int place;
        synchronized (this) {
            if (forming == null || forming.requests().size() >= bounds.maxSize()) {
                forming = new Batch<>(new ArrayList<>(), new CompletableFuture<>());
            }
            batch = forming;
            place = batch.requests().size();
            batch.requests().add(request);
        }
        if (place == 0) {
            lead(batch);
        }
        A answer = answers(batch).get(place);
        return answer != null ? answer : work.alone(request);
    }

    private void lead(Batch<Q, A> batch) {
        try {
            batch.answers().complete(inSlot(batch));
        } catch (RuntimeException | Error e) {
            batch.answers().completeExceptionally(e);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // The yield only makes batches larger.
    private Map<Integer, A> inSlot(Batch<Q, A> batch) {
        LockSupport.parkNanos(nanosUntilDue());
        boolean hasSlot = awaitSlot();
        try {
            // If every core is busy, this lets threads that are waiting for one join the batch.
            Thread.yield();
            List<Q> requests = close(batch);
            return requests.size() == 1 ? Map.of(0, work.alone(requests.get(0))) : work.together(requests);
        } finally {
            if (hasSlot) {
                slots.release();
            }
        }
    }

    private synchronized long nanosUntilDue() {
        return lastStartNanos + bounds.interval().toNanos() - System.nanoTime();
    }

    private boolean awaitSlot() {
        try {
            return slots.tryAcquire(bounds.maxWait().toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @SuppressWarnings("ReferenceEquality") // A later batch may hold equal requests.
    private synchronized List<Q> close(Batch<Q, A> batch) {
        if (forming == batch) {
            forming = null;
        }
        lastStartNanos = System.nanoTime();
        return batch.requests();
    }

    private Map<Integer, A> answers(Batch<Q, A> batch) {
        try {
            return batch.answers().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }
}
