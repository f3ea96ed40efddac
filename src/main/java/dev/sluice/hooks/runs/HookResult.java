package dev.sluice.hooks.runs;

import dev.sluice.hooks.file.Hook;
import org.jspecify.annotations.Nullable;

/**
 * How one hook of a run went. Secrets are already masked.
 *
 * @param conclusive whether the hook failed on purpose, as with {@code hook.fail}, so that a retry is pointless
 */
public record HookResult(
        String id,
        String type,
        RunStatus status,
        long durationMicros,
        String output,
        @Nullable String error,
        boolean conclusive) {
    public static HookResult without(Hook hook, RunStatus status) {
        return new HookResult(hook.id(), hook.type(), status, 0, "", null, false);
    }

    HookResult withoutOutput() {
        return new HookResult(id, type, status, durationMicros, "", error, conclusive);
    }
}
