package dev.sluice.hooks;

import dev.sluice.hooks.file.Hook;
import dev.sluice.hooks.lua.Sandbox;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** One hook while it runs: its invocation, its secrets, its time and its output. */
final class Step {
    /** The hook failed on purpose, so it is not retried. Any other failure is a {@link CatalogException}. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refusal(String message) {
            super(message, null, false, false);
        }
    }

    private final HookInvocation invocation;
    private final Hook hook;
    private final Secrets secrets;
    private final StringBuilder output = new StringBuilder();
    private int outputBytes;

    Step(HookInvocation invocation, Hook hook, Secrets secrets) {
        this.invocation = invocation;
        this.hook = hook;
        this.secrets = secrets;
    }

    HookInvocation invocation() {
        return invocation;
    }

    Hook hook() {
        return hook;
    }

    Secrets secrets() {
        return secrets;
    }

    /** The hook's own timeout, capped by the time that the waiting request has left. */
    Duration timeout() {
        Duration own = hook.timeout().orElse(Duration.ofSeconds(invocation.isPreEvent() ? 10 : 60));
        HookInvocation.Request request = invocation.request();
        if (request == null) {
            return own;
        }
        if (request.deadline().hasPassed()) {
            throw CatalogException.invalid(
                    "the hooks together " + request.deadline().overrun() + " (sluice.hooks.pre-timeout)");
        }
        return Collections.min(List.of(own, request.deadline().remaining()));
    }

    void print(String text) {
        if (outputBytes <= Sandbox.MAX_OUTPUT_BYTES) {
            output.append(text, 0, Math.min(text.length(), Sandbox.MAX_OUTPUT_BYTES + 1 - outputBytes));
            outputBytes += Text.utf8Length(text);
        }
    }

    String maskedOutput() {
        return secrets.mask(
                outputBytes > Sandbox.MAX_OUTPUT_BYTES
                        ? output + "...\n[The output is cut at 64 KiB.]\n"
                        : output.toString());
    }
}
