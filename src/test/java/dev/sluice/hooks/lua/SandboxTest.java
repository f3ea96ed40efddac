package dev.sluice.hooks.lua;

import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.hooks.lua.TestSandbox.Result;
import dev.sluice.hooks.lua.Verdict.Status;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest {
    private static final CountDownLatch HOLDING = new CountDownLatch(1);
    private static final CountDownLatch RELEASED = new CountDownLatch(1);
    private static final LuaModule PROBE = new LuaModule() {
        @Override
        public List<String> names() {
            return List.of("probe");
        }

        @Override
        public Map<String, LuaFunction> open(HookContext context) {
            return Map.of(
                    "echo", arguments -> LuaFunction.results(arguments.value(1), null, arguments.value(2)),
                    "refuse",
                            arguments -> {
                                throw CatalogException.invalid("no " + arguments.text(1));
                            },
                    "outage",
                            arguments -> {
                                throw ErrorKind.UNAVAILABLE.error("away");
                            },
                    "hang", arguments -> Deadline.after(Duration.ofMinutes(1)).sleep(Duration.ofMinutes(1)),
                    "hold",
                            arguments -> {
                                HOLDING.countDown();
                                await().until(() -> RELEASED.getCount() == 0);
                                return true;
                            });
        }
    };
    private static final TestSandbox LUA = new TestSandbox(PROBE);

    @AfterAll
    static void stop() {
        LUA.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while true do end",
                "while true do pcall(function() while true do end end) end",
                "xpcall(error, function() while true do end end)",
                "coroutine.wrap(function() while true do end end)()",
                "kept = setmetatable({}, {__gc = function() while true do end end})",
                "error(setmetatable({}, {__tostring = function() while true do end end}))",
                "string.find(string.rep('a', 5000), string.rep('a*', 30) .. 'b')",
                "while true do print('x') end",
                "require('probe').hang()"
            })
    void stopsAScriptAtItsDeadline(String script) {
        Result result = LUA.run("lane", script, Duration.ofMillis(200), Map.of());

        assertThat(result.status()).isEqualTo(Status.OUT_OF_TIME);
        assertThat(result.message()).isEqualTo("test.lua did not finish within 200 ms, and was stopped");
        assertThat(LUA.print("print(1 + 1)")).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "local s = string.rep('x', 1 << 30)",
                "local s = 'x' while true do s = s .. s end",
                "local t = {} while true do t[#t + 1] = {} end",
                "local t = {} while true do pcall(function() t[#t + 1] = string.rep('x', 1 << 20) .. #t end) end"
            })
    void stopsAScriptThatOutgrowsItsMemory(String script) {
        Result result = LUA.run(script);

        assertThat(result.status()).as(result.message()).isEqualTo(Status.OUT_OF_MEMORY);
        assertThat(result.message()).contains("64 MiB");
        assertThat(LUA.print("print(#string.rep('x', 16 << 20))")).isEqualTo("16777216");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "local function f() return 1 + f() end f()",
                "local function f() string.gsub('a', 'a', f) end f()",
                "local function f() coroutine.wrap(f)() end f()"
            })
    void stopsEndlessRecursion(String script) {
        assertThat(LUA.run(script).message()).startsWith("test.lua").containsAnyOf("stack overflow", "64 MiB");
    }

    @Test
    void showsAScriptOnlyTheAllowedGlobals() {
        assertThat(LUA.print("""
                pcall(require('probe').refuse, 'x')
                local names = {}
                for name in pairs(load('return _G')()) do names[#names + 1] = name end
                table.sort(names)
                print(table.concat(names, ' '))
                print(string.dump, ('').dump, (load('\\27Lua', 'binary', 'b')))
                for _, name in ipairs({'io', 'os', 'debug', 'package', 'java', '../sandbox'}) do assert(not pcall(require, name)) end
                """))
                .isEqualTo(
                        "_G _VERSION assert coroutine error getmetatable ipairs load math next pairs pcall print rawequal rawget "
                                + "rawlen rawset require select setmetatable string table tonumber tostring type utf8 xpcall\nnil\tnil\tnil");
    }

    @Test
    void leavesNothingForTheNextScript() {
        LUA.print("""
                local echo = require('probe').echo
                left, string.upper, getmetatable('').__index = 1, nil, nil
                for i = 1, 3000 do
                  setmetatable({}, {__gc = function() echo(string.rep('y', 100)) end})
                  if i % 10 == 0 then assert(echo(i) == i) end
                end
                """);

        assertThat(LUA.print("print(left, ('a'):upper())")).isEqualTo("nil\tA");
    }

    @Test
    void carriesValuesExactly() {
        assertThat(LUA.print("""
                local echo = require('probe').echo
                print(echo(9007199254740993, 1.0))
                local t = echo({list = {1, false, 'é😀'}, bytes = '\\0\\255'})
                print(t.list[2], t.list[3], t.bytes == '\\0\\255')
                local loop = {} loop[1] = loop
                print(select(2, pcall(echo, loop)))
                print(select(2, pcall(echo, string.rep('x', 5 << 20))))
                """).lines())
                .containsExactly(
                        "9007199254740993\tnil\t1.0",
                        "false\té😀\ttrue",
                        "a table contains itself, or is nested more than 100 deep",
                        "the arguments of a library call are over the limit of 4 MiB");
    }

    @Test
    void fetchesADeferredFieldOnceAndOnlyWhenItIsRead() {
        AtomicInteger fetches = new AtomicInteger();
        Map<String, ?> globals =
                Map.of("t", Map.of("big", (Supplier<Integer>) fetches::incrementAndGet, "none", (Supplier<Object>)
                        () -> null));

        assertThat(LUA.run("lane", "print(t.other)", Duration.ofSeconds(30), globals)
                        .output())
                .isEqualTo("nil\n");
        assertThat(fetches).hasValue(0);
        assertThat(LUA.run("lane", "print(require('probe').echo(t).big, t.big)", Duration.ofSeconds(30), globals)
                        .output())
                .isEqualTo("1\t1\n");
        assertThat(LUA.run("lane", "for k, v in pairs(t) do print(k, v) end", Duration.ofSeconds(30), globals)
                        .output())
                .isEqualTo("big\t2\n");
    }

    @Test
    void namesTheScriptAndTheLine() {
        assertThat(LUA.run("print('first')\nerror('boom')"))
                .isEqualTo(new Result(Status.ERROR, "test.lua:2: boom", "first\n"));
        assertThat(LUA.run("\n\nrequire('hook').fail('not today')"))
                .isEqualTo(new Result(Status.REFUSED, "not today (test.lua:3)", ""));
        assertThat(LUA.run("\nrequire('probe').refuse('way')").message()).isEqualTo("test.lua:2: no way");
        assertThat(LUA.run("require('probe').refuse()").message())
                .isEqualTo("test.lua:1: argument 1 of refuse must be a string, but is nil");
        assertThat(LUA.sandbox().check(new Script("s.lua", "\nif then")))
                .hasValueSatisfying(error -> assertThat(error).startsWith("s.lua:2:"));
        assertThat(LUA.sandbox().check(new Script("s.lua", "while true do end")))
                .isEmpty();
    }

    @Test
    void capsOutput() {
        assertThat(LUA.run("for i = 1, 1000 do print(string.rep('x', 1000)) end")
                        .output())
                .hasSize(Sandbox.MAX_OUTPUT_BYTES + 1);
    }

    @Test
    void doesNotLetAScriptCatchAnOutage() {
        assertThatThrownBy(() -> LUA.run("pcall(require('probe').outage)")).hasMessage("away");
        assertThat(LUA.print("print('next')")).isEqualTo("next");
    }

    @Test
    void keepsWorkersForOtherHooksWhileOneIsSlow() throws Exception {
        try (TestSandbox small = new TestSandbox(2, Duration.ofMillis(100), PROBE)) {
            CompletableFuture<Result> slow = CompletableFuture.supplyAsync(
                    () -> small.run("slow", "require('probe').hold()", Duration.ofSeconds(30), Map.of()));
            assertThat(HOLDING.await(30, TimeUnit.SECONDS)).isTrue();

            assertFails(ErrorKind.UNAVAILABLE, () -> small.run("slow", "", Duration.ofSeconds(30), Map.of()));
            assertThat(small.print("print('other')")).isEqualTo("other");
            RELEASED.countDown();
            assertThat(slow.get().status()).isEqualTo(Status.PASSED);
        }
    }
}
