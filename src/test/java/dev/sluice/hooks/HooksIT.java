package dev.sluice.hooks;

import static dev.sluice.hooks.TestHooks.lua;
import static dev.sluice.hooks.TestHooks.webhook;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.Receiver.Request;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSchema;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Hooks on two packaged servers that share a database, one of which is killed. */
class HooksIT {
    private static final List<String> RUNAWAYS = List.of(
            "while true do end",
            "while true do pcall(function() while true do end end) end",
            "xpcall(error, function() while true do end end)",
            "coroutine.wrap(function() while true do end end)()",
            "kept = setmetatable({}, {__gc = function() while true do end end})",
            "string.find(string.rep('a', 5000), string.rep('a*', 30) .. 'b')",
            "local s = string.rep('x', 1 << 30)",
            "local s = 'x' while true do s = s .. s end",
            "local t = {} while true do t[#t + 1] = {} end",
            "local function f() return 1 + f() end f()",
            "while true do print(string.rep('x', 1 << 20)) end",
            "require('regexp').match('((a{1000}){1000}){1000}', 'a')",
            "local s = string.rep('x', 1 << 20) require('encoding/json').marshal({s, s, s, s, s})");

    private static TestDatabase database;
    private static ServerProcess survivor;

    @BeforeAll
    static void start() {
        database = TestDatabase.start();
        survivor = server().start();
    }

    @AfterAll
    static void stop() {
        survivor.close();
        database.close();
    }

    /** The heap is so small that a script's memory could not pass through it unnoticed. */
    private static ServerProcess server() {
        return new ServerProcess()
                .database(database)
                .jvmOptions("-Xmx160m", "-XX:+ExitOnOutOfMemoryError")
                .env("SLUICE_HOOKS_ALLOWED_HOSTS", "127.0.0.1")
                .env("SLUICE_TASKS_LEASE", "PT3S")
                .env("SLUICE_HOOKS_SECRETS", "*:SLUICE_HOOK_KEY")
                .env("SLUICE_HOOK_KEY", "from-${the}-environment");
    }

    @Test
    void runawaysAreStoppedWhileOtherTablesCommit() throws Exception {
        TestSchema schema = Api.at(survivor.url()).newSchema();
        TestHooks hooks = TestHooks.of(schema);
        ManagedTable wild = schema.managedTable("wild");
        ManagedTable calm = schema.managedTable("calm");
        hooks.save(
                "calm",
                lua("{pre-commit: {tables: calm}}", "assert(#args == 23)")
                        + "      args: '{{ ENV.SLUICE_HOOK_KEY }}'\n");

        for (String script : RUNAWAYS) {
            hooks.save("wild", lua("{pre-commit: {tables: wild}}", script) + "      timeout: 500ms\n");
            CompletableFuture<Void> stopped = CompletableFuture.runAsync(
                    () -> assertInvalid(wild.propose().send(), "hook 'check'"));
            do {
                calm.commit().publish();
            } while (!stopped.isDone());
            stopped.get();
        }

        assertThat(wild.latestVersion()).isZero();
        await().until(() -> workersOf(survivor).size() <= 2);
        assertThat(survivor.output()).doesNotContain("SLUICE_HOOK_KEY", "ERROR");
    }

    @Test
    void everyVersionIsDeliveredInOrderThoughTheServerIsKilled() throws Exception {
        try (ServerProcess victim = server().start();
                Receiver receiver = new Receiver()) {
            TestSchema schema = Api.at(survivor.url()).newSchema();
            ManagedTable table = schema.managedTable("orders");
            ManagedTable viaVictim = table.via(Api.at(victim.url()));
            TestHooks hooks = TestHooks.of(schema);
            hooks.save("gate", lua("pre-commit", "error('closed')"));
            assertInvalid(viaVictim.propose().send(), "closed");
            hooks.save(
                    "gate",
                    lua(
                            "pre-commit",
                            "if action.table == 'spin' then require('net/http').request('" + receiver.url()
                                    + "') while true do end end"));
            hooks.save("notify", webhook("post-commit", receiver.url()));
            // From here on only the victim can be the one that delivers.
            survivor.stop();

            ManagedTable spin = schema.via(Api.at(victim.url())).managedTable("spin");
            CompletableFuture<?> spinning =
                    CompletableFuture.runAsync(() -> spin.propose().send(), job -> new Thread(job).start());
            receiver.awaitRequests(1);
            receiver.requests.clear();
            receiver.answer(
                    request -> version(request) == 5 ? Receiver.after(new CountDownLatch(1)) : Receiver.Answer.OK);
            AtomicReference<Proposal> inFlight = new AtomicReference<>();
            CompletableFuture<?> stream = CompletableFuture.runAsync(
                    () -> {
                        for (int count = 0; count < 2000; count++) {
                            inFlight.set(viaVictim.propose());
                            ok(inFlight.get().send());
                        }
                    },
                    job -> new Thread(job).start());
            receiver.awaitRequests(5);
            await().until(() -> inFlight.get().version() > 10);
            List<ProcessHandle> workers = workersOf(victim);
            victim.kill();
            await().until(() -> stream.isCompletedExceptionally() && spinning.isDone());
            assertThat(workers).isNotEmpty();
            await().until(() -> workers.stream().noneMatch(HooksIT::isWorker));

            receiver.answer(request -> Receiver.Answer.OK);
            survivor.restart();
            ManagedTable viaSurvivor = table.via(Api.at(survivor.url()));
            ok(new Proposal(viaSurvivor, inFlight.get().request()).send());
            long last = viaSurvivor.commit().version();
            await().atMost(Duration.ofSeconds(90))
                    .until(() -> receiver.requests.stream().anyMatch(request -> version(request) == last));

            assertThat(receiver.requests).map(HooksIT::version).isSorted().containsSequence(5L, 5L);
            Map<String, Long> byKey = new LinkedHashMap<>();
            receiver.requests.forEach(request -> byKey.put(request.header("Idempotency-Key"), version(request)));
            assertThat(byKey.values())
                    .containsExactlyElementsOf(
                            LongStream.rangeClosed(1, last).boxed().toList());
        }
    }

    private static long version(Request request) {
        return request.json().get("version").asLong();
    }

    private static List<ProcessHandle> workersOf(ServerProcess server) {
        return ProcessHandle.of(server.pid())
                .orElseThrow()
                .children()
                .filter(HooksIT::isWorker)
                .toList();
    }

    /** False too for a process that has ended and that nobody has reaped. */
    private static boolean isWorker(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains("sluice-lua");
    }
}
