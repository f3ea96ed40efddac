package dev.sluice.storage.cloud;

import dev.sluice.model.ErrorKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Deletes many objects in a store that takes a request for each. */
public final class Deletions {
    private static final int AT_ONCE = 16;

    private Deletions() {}

    /** Stops at the first failure. */
    public static void inParallel(Stream<String> keys, Consumer<String> deletion) {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            Deque<Future<?>> running = new ArrayDeque<>();
            keys.forEachOrdered(key -> {
                if (running.size() == AT_ONCE) {
                    await(running.remove());
                }
                running.add(threads.submit(() -> deletion.accept(key)));
            });
            running.forEach(Deletions::await);
        } finally {
            threads.shutdownNow();
        }
    }

    private static void await(Future<?> deletion) {
        try {
            deletion.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorKind.UNAVAILABLE.error("The server was interrupted while it deleted files.", e);
        }
    }
}
