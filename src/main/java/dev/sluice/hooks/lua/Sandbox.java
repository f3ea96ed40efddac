package dev.sluice.hooks.lua;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import dev.sluice.model.ErrorKind;
import dev.sluice.tasks.DaemonThreads;
import io.quarkus.arc.All;
import io.quarkus.scheduler.Scheduled;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs scripts within hard limits. Fails with {@code UNAVAILABLE} when the fault is the server's and not the script's. */
@Singleton
public final class Sandbox {
    /** How many bytes of a script's output are kept. One more is passed on, to show that there were more. */
    public static final int MAX_OUTPUT_BYTES = 64 << 10;

    private static final Duration MAX_IDLE = Duration.ofMinutes(10);
    private static final Duration MAX_CHECK = Duration.ofSeconds(10);
    /** No request waits for a post hook, so it can queue for long. */
    private static final Duration MAX_BACKGROUND_WAIT = Duration.ofMinutes(10);

    /**
     * A script to run.
     *
     * @param lane the same for every run of one pre hook
     * @param globals as {@link LuaFunction} describes; a {@link Supplier} in a map is called when the script reads it
     * @param context given the deadline, which starts once the script has a worker
     */
    public record Job(
            Script script,
            String lane,
            Map<String, ?> globals,
            Duration timeout,
            Function<Deadline, HookContext> context,
            Consumer<String> output) {}

    private final Library library;
    private final LuaSettings settings;
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, new DaemonThreads("lua-timer"));
    private final ExecutorService waiters = Executors.newCachedThreadPool(new DaemonThreads("lua-call"));
    private final WorkerPool pool;

    public Sandbox(@All List<LuaModule> modules, LuaSettings settings) {
        this.library = new Library(modules);
        this.settings = settings;
        this.pool = new WorkerPool(settings, timer);
        timer.setRemoveOnCancelPolicy(true);
    }

    /** The syntax error in a script, if there is one. Nothing is run. */
    public Optional<String> check(Script script) {
        Verdict verdict = pool.borrow(
                "checks",
                settings.workerWait(),
                worker -> within(worker, script, Deadline.after(MAX_CHECK), () -> {
                    worker.send(Wire.encode(List.of(script.name(), script.source()), (name, function) -> 0));
                    return verdict(worker.receive());
                }));
        return verdict.status() == Verdict.Status.PASSED ? Optional.empty() : Optional.of(verdict.message());
    }

    /** For a request that is waiting. */
    public Verdict run(Job job) {
        return pool.borrow(job.lane(), settings.workerWait(), worker -> run(job, worker));
    }

    /** All such jobs share one lane, which leaves half of the workers to requests. */
    public Verdict runInBackground(Job job) {
        return pool.borrow("background", MAX_BACKGROUND_WAIT, worker -> run(job, worker));
    }

    @Scheduled(identity = "Retiring idle Lua workers", every = "1m", delayed = "30s", concurrentExecution = SKIP)
    void retireIdleWorkers() {
        pool.retireIdle(MAX_IDLE);
    }

    @PreDestroy
    public void close() {
        pool.close();
        timer.shutdownNow();
        waiters.shutdownNow();
    }

    private Verdict run(Job job, Worker worker) {
        Deadline deadline = Deadline.after(job.timeout());
        Callbacks callbacks = new Callbacks(library, job.context().apply(deadline), waiters);
        return within(worker, job.script(), deadline, () -> {
            worker.send(callbacks.encode(
                    List.of(job.script().name(), job.script().source(), job.globals(), MAX_OUTPUT_BYTES), false));
            while (true) {
                Worker.Frame frame = worker.receive();
                switch (frame.kind()) {
                    case 'P' -> job.output().accept(new String(frame.body(), StandardCharsets.UTF_8));
                    case 'C' -> worker.send(callbacks.answer(frame.body()));
                    default -> {
                        return verdict(frame);
                    }
                }
            }
        });
    }

    private interface Conversation {
        Verdict hold() throws IOException, TimeoutException;
    }

    private Verdict within(Worker worker, Script script, Deadline deadline, Conversation conversation) {
        AtomicBoolean over = new AtomicBoolean();
        Future<?> killing = timer.schedule(
                () -> {
                    if (over.compareAndSet(false, true)) {
                        worker.kill();
                    }
                },
                deadline.remaining().toNanos(),
                TimeUnit.NANOSECONDS);
        try {
            Verdict verdict = conversation.hold();
            if (verdict.status() == Verdict.Status.OUT_OF_MEMORY) {
                return outOfMemory(script);
            }
            // Whoever ends the run first decides, so a worker that is being killed never goes back to the pool.
            return !deadline.hasPassed() && over.compareAndSet(false, true) ? verdict : outOfTime(script, deadline);
        } catch (TimeoutException e) {
            return outOfTime(script, deadline);
        } catch (IOException e) {
            if (deadline.hasPassed()) {
                return outOfTime(script, deadline);
            }
            if (worker.ranOutOfMemory()) {
                return outOfMemory(script);
            }
            throw ErrorKind.UNAVAILABLE.error("The Lua worker ended unexpectedly. Try again.", e);
        } finally {
            killing.cancel(false);
        }
    }

    private static Verdict verdict(Worker.Frame frame) {
        JsonNode result = Wire.decode(frame.body());
        String message = result.path(1) instanceof BinaryNode binary
                ? new String(binary.binaryValue(), StandardCharsets.UTF_8)
                : result.path(1).asText();
        return new Verdict(Verdict.Status.valueOf(result.path(0).asText()), message);
    }

    private static Verdict outOfTime(Script script, Deadline deadline) {
        return new Verdict(Verdict.Status.OUT_OF_TIME, script.name() + " " + deadline.overrun() + ", and was stopped");
    }

    private Verdict outOfMemory(Script script) {
        return new Verdict(
                Verdict.Status.OUT_OF_MEMORY,
                script.name() + " needed more than " + settings.memoryMib()
                        + " MiB of memory (sluice.hooks.lua.memory-mib), and was stopped");
    }
}
