package dev.sluice.faults;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Writers that race on some tables until they are closed. If one fails they all stop, and closing reports the failure. */
final class Writers implements AutoCloseable {
    /** Enough to crowd both replicas, so that commits share statements. */
    private static final int COUNT = 32;

    private final AtomicInteger acknowledged = new AtomicInteger();
    private final AtomicBoolean writing = new AtomicBoolean(true);
    private final ExecutorService threads = Executors.newFixedThreadPool(COUNT);
    private final List<CompletableFuture<Void>> running = new ArrayList<>();

    Writers(List<Subject> subjects, Supplier<Writer> writers) {
        for (int count = 0; count < COUNT; count++) {
            Writer writer = writers.get();
            running.add(CompletableFuture.runAsync(() -> write(writer, subjects), threads));
        }
    }

    int acknowledged() {
        return acknowledged.get();
    }

    void awaitCommits(int more) {
        int target = acknowledged.get() + more;
        awaitThat("commits to resume", () -> acknowledged.get() >= target);
    }

    /** Gives up at once if the writers have stopped. */
    void awaitThat(String what, Callable<Boolean> condition) {
        await(what)
                .atMost(Duration.ofMinutes(2))
                .failFast("A writer failed", () -> !writing.get())
                .until(condition);
    }

    @Override
    public void close() {
        writing.set(false);
        threads.shutdown();
        running.forEach(CompletableFuture::join);
    }

    private void write(Writer writer, List<Subject> subjects) {
        try {
            while (writing.get()) {
                acknowledged.addAndGet(writer.writeSome(subjects));
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        } finally {
            writing.set(false);
        }
    }
}
