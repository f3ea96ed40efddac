package dev.sluice.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Lets several callers loose at the same instant. */
public final class Race {
    private Race() {}

    /** Returns each runner's result, in the order of their numbers. */
    public static <T> List<T> run(int runners, IntFunction<T> runner) {
        CyclicBarrier start = new CyclicBarrier(runners);
        List<Callable<T>> calls = IntStream.range(0, runners)
                .<Callable<T>>mapToObj(number -> () -> {
                    start.await();
                    return runner.apply(number);
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(runners);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> result : threads.invokeAll(calls, 2, TimeUnit.MINUTES)) {
                results.add(result.get());
            }
            return results;
        } catch (ExecutionException e) {
            throw new AssertionError("A runner failed", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("The race was interrupted", e);
        } finally {
            threads.shutdownNow();
        }
    }
}
