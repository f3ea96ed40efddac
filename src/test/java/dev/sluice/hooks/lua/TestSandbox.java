package dev.sluice.hooks.lua;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.Caller;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A sandbox with real workers and no server. */
public final class TestSandbox implements AutoCloseable {
    public record Result(Verdict.Status status, String message, String output) {}

    private record Settings(int workers, int memoryMib, Duration workerWait) implements LuaSettings {}

    private final Sandbox sandbox;

    public TestSandbox(LuaModule... modules) {
        this(4, Duration.ofSeconds(30), modules);
    }

    TestSandbox(int workers, Duration wait, LuaModule... modules) {
        sandbox = new Sandbox(List.of(modules), new Settings(workers, 64, wait));
    }

    public Sandbox sandbox() {
        return sandbox;
    }

    public Result run(String source) {
        return run("lane", source, Duration.ofSeconds(30), Map.of());
    }

    public Result run(String lane, String source, Duration timeout, Map<String, ?> globals) {
        StringBuilder output = new StringBuilder();
        Verdict verdict = sandbox.run(new Sandbox.Job(
                new Script("test.lua", source),
                lane,
                globals,
                timeout,
                deadline -> new HookContext(
                        UUID.randomUUID(),
                        "main",
                        "default",
                        "t",
                        UUID.randomUUID(),
                        0,
                        null,
                        List.of(Caller.ANONYMOUS),
                        true,
                        false,
                        deadline),
                output::append));
        return new Result(verdict.status(), verdict.message(), output.toString());
    }

    /** What a script that must pass prints. */
    public String print(String source) {
        Result result = run(source);
        assertThat(result.status()).as(result.message()).isEqualTo(Verdict.Status.PASSED);
        return result.output().stripTrailing();
    }

    @Override
    public void close() {
        sandbox.close();
    }
}
