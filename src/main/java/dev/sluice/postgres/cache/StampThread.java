package dev.sluice.postgres.cache;

import dev.sluice.tasks.DaemonThreads;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The thread that reads stamps for the event loops. A second one would make the batches smaller, and loads slower. It takes no
 * lock, because a holder that lost its core would stop every request.
 */
final class StampThread {
    /** A statement that takes longer has probably lost its connection, and later requests should not wait behind it. */
    private static final Duration STALLED = Duration.ofMillis(500);

    private record Waiter(@Nullable UUID tableId, CompletableFuture<Optional<Stamps>> answer) {}

    private final ExecutorService thread = Executors.newSingleThreadExecutor(new DaemonThreads("stamp-reader"));
    private final Function<Stream<UUID>, Stamps> statement;
    private final Queue<Waiter> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean running = new AtomicBoolean();
    private volatile long startedAtNanos;

    StampThread(Function<Stream<UUID>, Stamps> statement) {
        this.statement = statement;
    }

    /** The statement starts once the loop has taken in the other requests that it has at hand. */
    CompletableFuture<Optional<Stamps>> read(@Nullable UUID tableId, Executor loop) {
        if (running.get() && System.nanoTime() - startedAtNanos > STALLED.toNanos()) {
            return CompletableFuture.completedFuture(Optional.empty());
        }
        Waiter waiter = new Waiter(tableId, new CompletableFuture<>());
        waiting.add(waiter);
        startUnlessRunning(work -> loop.execute(() -> thread.execute(work)));
        return waiter.answer();
    }

    void stop() {
        thread.shutdown();
    }

    private void startUnlessRunning(Executor executor) {
        if (waiting.isEmpty() || running.get()) {
            return;
        }
        startedAtNanos = System.nanoTime();
        if (running.compareAndSet(false, true)) {
            executor.execute(this::answerWaiting);
        }
    }

    private void answerWaiting() {
        List<Waiter> batch =
                Stream.generate(waiting::poll).takeWhile(Objects::nonNull).toList();
        try {
            Optional<Stamps> stamps = Optional.of(
                    statement.apply(batch.stream().map(Waiter::tableId).filter(Objects::nonNull)));
            batch.forEach(waiter -> waiter.answer().complete(stamps));
        } catch (RuntimeException | Error e) {
            batch.forEach(waiter -> waiter.answer().completeExceptionally(e));
        } finally {
            running.set(false);
            startUnlessRunning(thread);
        }
    }
}
