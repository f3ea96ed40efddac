package dev.sluice.hooks;

import dev.sluice.hooks.file.Hook;
import dev.sluice.hooks.lua.Sandbox;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** One hook while it runs: its occasion, its secrets, its time and its output. */
final class Step {
    /** A failure that is the hook's considered answer. Any other is a {@link CatalogException}. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refusal(String message) {
            super(message, null, false, false);
        }
    }

    private final Occasion occasion;
    private final Hook hook;
    private final Secrets secrets;
    private final StringBuilder output = new StringBuilder();
    private int outputBytes;

    Step(Occasion occasion, Hook hook, Secrets secrets) {
        this.occasion = occasion;
        this.hook = hook;
        this.secrets = secrets;
    }

    Occasion occasion() {
        return occasion;
    }

    Hook hook() {
        return hook;
    }

    Secrets secrets() {
        return secrets;
    }

    /** The hook's own timeout, cut to what is left of a waiting request's. */
    Duration timeout() {
        Duration own = hook.timeout().orElse(Duration.ofSeconds(occasion.isPreEvent() ? 10 : 60));
        Occasion.Request request = occasion.request();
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
        if (outputBytes <= Sandbox.MOST_OUTPUT) {
            output.append(text, 0, Math.min(text.length(), Sandbox.MOST_OUTPUT + 1 - outputBytes));
            outputBytes += Text.utf8Length(text);
        }
    }

    String maskedOutput() {
        return secrets.mask(
                outputBytes > Sandbox.MOST_OUTPUT
                        ? output + "...\n[The output is cut at 64 KiB.]\n"
                        : output.toString());
    }
}
