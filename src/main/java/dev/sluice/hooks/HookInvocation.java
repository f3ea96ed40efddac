package dev.sluice.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.hooks.event.HookEvent;
import dev.sluice.hooks.file.Definition;
import dev.sluice.hooks.file.Hook;
import dev.sluice.hooks.lua.Deadline;
import dev.sluice.model.TableState;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One run of an action, about to start.
 *
 * @param request present while a request waits for the run
 */
record HookInvocation(
        UUID runId,
        Definition definition,
        String eventType,
        HookEvent event,
        JsonNode commitInfo,
        Mode mode,
        @Nullable Request request) {
    enum Mode {
        PRE,
        POST,
        /** A dry run that sends and changes nothing. */
        DRY,
        /** A dry run that may call other servers, start exports and write objects. */
        TRIAL
    }

    /** The deadline covers every hook that the request waits for. */
    record Request(Caller caller, @Nullable TableState proposed, Deadline deadline) {}

    /** Whether the event is a {@code pre-} event. That can also be true in a dry run. */
    boolean isPreEvent() {
        return eventType.startsWith("pre-");
    }

    /** The same at every attempt to deliver a hook, and different for every other delivery. */
    String idempotencyKey(Hook hook) {
        return runId + ":" + hook.id();
    }
}
