package dev.sluice.hooks.lua;

import dev.sluice.model.ErrorKind;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.IOException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A pool of workers, started on demand. Each borrower names a lane, such as its hook. A lane may hold at most half of
 * the workers, so one slow hook cannot starve the others.
 */
final class WorkerPool {
    private record Lane(Semaphore slots, int users) {}

    private record Idle(Worker worker, long sinceNanos) {}

    private final LuaSettings settings;
    private final ScheduledExecutorService timer;
    private final Semaphore slots;
    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();
    private final Set<Worker> all = ConcurrentHashMap.newKeySet();

    WorkerPool(LuaSettings settings, ScheduledExecutorService timer) {
        if (settings.workers() < 1 || settings.memoryMib() < 1) {
            throw new ConfigurationException(
                    "sluice.hooks.lua.workers and sluice.hooks.lua.memory-mib must be at least 1.");
        }
        this.settings = settings;
        this.timer = timer;
        this.slots = new Semaphore(settings.workers(), true);
    }

    /** The worker is reused unless the work threw, or the script ran out of time or memory. */
    Verdict borrow(String laneName, Duration maxWait, Function<Worker, Verdict> work) {
        Deadline waiting = Deadline.after(maxWait);
        Lane lane = lanes.compute(
                laneName,
                (name, known) -> known == null
                        ? new Lane(new Semaphore(Math.max(1, settings.workers() / 2), true), 1)
                        : new Lane(known.slots(), known.users() + 1));
        try {
            return holding(lane.slots(), waiting, () -> holding(slots, waiting, () -> use(work)));
        } finally {
            lanes.computeIfPresent(
                    laneName, (name, known) -> known.users() == 1 ? null : new Lane(known.slots(), known.users() - 1));
        }
    }

    void retireIdle(Duration longerThan) {
        for (Idle entry : List.copyOf(idle)) {
            if (System.nanoTime() - entry.sinceNanos() > longerThan.toNanos() && idle.remove(entry)) {
                retire(entry.worker());
            }
        }
    }

    void close() {
        all.forEach(this::retire);
    }

    private Verdict use(Function<Worker, Verdict> work) {
        Worker worker = take();
        Verdict verdict = null;
        try {
            verdict = work.apply(worker);
            return verdict;
        } finally {
            if (verdict == null || verdict.status().isRunaway()) {
                retire(worker);
            } else {
                idle.push(new Idle(worker, System.nanoTime()));
            }
        }
    }

    private Worker take() {
        for (Idle entry = idle.poll(); entry != null; entry = idle.poll()) {
            if (entry.worker().isAlive()) {
                return entry.worker();
            }
            retire(entry.worker());
        }
        try {
            Worker worker = Worker.start(scratch -> WorkerCommand.build(settings.memoryMib(), scratch), timer);
            all.add(worker);
            return worker;
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error(
                    "A Lua worker could not be started. It needs glibc or macOS, and a temporary folder "
                            + "from which libraries may be loaded. The server's log has the cause.",
                    e);
        }
    }

    private void retire(Worker worker) {
        worker.kill();
        all.remove(worker);
    }

    private static Verdict holding(Semaphore slots, Deadline waiting, Supplier<Verdict> work) {
        try {
            if (!slots.tryAcquire(waiting.remaining().toNanos(), TimeUnit.NANOSECONDS)) {
                throw ErrorKind.UNAVAILABLE.error(
                        "No Lua worker is free (sluice.hooks.lua.workers). Try again shortly.");
            }
        } catch (InterruptedException e) {
            throw Deadline.interrupted(e);
        }
        try {
            return work.get();
        } finally {
            slots.release();
        }
    }
}
