package dev.sluice.hooks;

import dev.sluice.access.Caller;
import dev.sluice.hooks.HookInvocation.Mode;
import dev.sluice.hooks.event.HookEvent;
import dev.sluice.hooks.file.HookFile;
import dev.sluice.hooks.file.HookProperties;
import dev.sluice.hooks.lua.Deadline;
import dev.sluice.hooks.lua.HookContext;
import dev.sluice.hooks.lua.Sandbox;
import dev.sluice.hooks.lua.Script;
import dev.sluice.hooks.lua.Verdict;
import dev.sluice.model.CatalogException;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;

@Singleton
final class LuaHooks {
    private final Sandbox sandbox;
    private final CircuitBreaker breaker;

    LuaHooks(Sandbox sandbox, Clock clock) {
        this.sandbox = sandbox;
        this.breaker = new CircuitBreaker(clock);
    }

    void run(Step step, HookProperties.Lua lua) {
        HookInvocation invocation = step.invocation();
        HookEvent event = invocation.event();
        HookFile action = invocation.definition().file();
        HookFile holder =
                lua.scriptPath() == null ? action : invocation.definition().script(lua.scriptPath());
        Script script = lua.script() == null
                ? new Script(holder.name(), holder.source())
                : new Script(step.hook().id(), lua.script());
        String lane =
                event.catalogId() + "/" + action.name() + "/" + step.hook().id();
        String key = String.join(
                "/",
                lane,
                event.tableId().toString(),
                invocation.mode().name(),
                action.revision() + "+" + holder.revision());
        Map<String, ?> globals = Map.of(
                "args",
                step.secrets().fill(lua.args()),
                "username",
                event.username(),
                "action",
                EventView.forLua(invocation, step.hook()));
        Sandbox.Job job = new Sandbox.Job(
                script, lane, globals, step.timeout(), deadline -> context(invocation, holder, deadline), step::print);

        breaker.requireClosed(key);
        Verdict verdict = invocation.mode() == Mode.POST ? sandbox.runInBackground(job) : sandbox.run(job);
        breaker.record(key, verdict);
        if (verdict.status() == Verdict.Status.REFUSED) {
            throw new Step.Refusal(verdict.message());
        }
        if (verdict.status() != Verdict.Status.PASSED) {
            throw CatalogException.invalid(verdict.message());
        }
    }

    /** The script's author counts too: otherwise editing a script would borrow the rights of whoever saved the action. */
    private static HookContext context(HookInvocation invocation, HookFile script, Deadline deadline) {
        HookEvent event = invocation.event();
        HookInvocation.Request request = invocation.request();
        Stream<Caller> authors = Stream.of(invocation.definition().file().author(), script.author())
                .distinct()
                .map(Caller.Named::new);
        return new HookContext(
                event.catalogId(),
                event.catalog(),
                event.schema(),
                event.table(),
                event.tableId(),
                event.version(),
                request == null ? null : request.proposed(),
                Stream.concat(authors, Stream.ofNullable(request).map(HookInvocation.Request::caller))
                        .toList(),
                invocation.isPreEvent(),
                invocation.mode() == Mode.DRY,
                deadline);
    }
}
