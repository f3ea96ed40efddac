package dev.sluice.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Runs one operation in a closed loop on several connections. */
record Driver(Subject subject) {
    interface Operation {
        /** False for an attempt that lost a race: it costs time, and does not count. */
        boolean run(int connection, Wire wire) throws IOException;
    }

    /** Times are in milliseconds, and the CPU's are for each operation. */
    record Result(double perSecond, double median, double p99, CpuTimes.Spent cpu) {}

    /** An unexpected reply, or none. */
    static final class Failure extends IOException {
        private static final long serialVersionUID = 1L;

        Failure(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }

    Result run(int connections, Duration length, Operation operation) throws IOException {
        long end = System.nanoTime() + length.toNanos();
        return run(connections, () -> System.nanoTime() < end, operation);
    }

    Result run(int connections, BooleanSupplier more, Operation operation) throws IOException {
        List<Callable<long[]>> loops = IntStream.range(0, connections)
                .<Callable<long[]>>mapToObj(number -> () -> loop(number, more, operation))
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(connections);
        try {
            CpuTimes stopwatch = new CpuTimes(subject);
            long start = System.nanoTime();
            List<Future<long[]>> finished = threads.invokeAll(loops);
            double seconds = (System.nanoTime() - start) / 1e9;
            CpuTimes.Spent cpu = stopwatch.spent();
            LongStream all = LongStream.empty();
            for (Future<long[]> loop : finished) {
                all = LongStream.concat(all, Arrays.stream(loop.get()));
            }
            long[] times = all.sorted().toArray();
            return new Result(
                    times.length / seconds, percentile(times, 0.5), percentile(times, 0.99), cpu.per(times.length));
        } catch (ExecutionException e) {
            throw new Failure(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted", e);
        } finally {
            threads.shutdownNow();
        }
    }

    private long[] loop(int connection, BooleanSupplier more, Operation operation) throws IOException {
        LongStream.Builder times = LongStream.builder();
        try (Wire wire = subject.asUser()) {
            while (more.getAsBoolean()) {
                long start = System.nanoTime();
                if (operation.run(connection, wire)) {
                    times.add(System.nanoTime() - start);
                }
            }
        }
        return times.build().toArray();
    }

    private static double percentile(long[] sorted, double share) {
        return sorted.length == 0 ? Double.NaN : sorted[(int) (share * (sorted.length - 1))] / 1e6;
    }
}
