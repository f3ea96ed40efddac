package dev.sluice.hooks.runs;

import dev.sluice.hooks.event.HookEvent;
import dev.sluice.model.Text;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The record of one action's hooks for one event. Times are epoch milliseconds.
 *
 * @param willRetry whether a post run that failed will be attempted again
 * @param event kept for a post run, so that it can be run again
 */
public record Run(
        UUID id,
        Subject subject,
        RunStatus status,
        int attempt,
        boolean willRetry,
        long startTime,
        @Nullable Long endTime,
        List<HookResult> hooks,
        @Nullable HookEvent event) {
    public record Subject(
            UUID catalogId,
            String action,
            String eventType,
            String schema,
            String table,
            UUID tableId,
            long version,
            String username) {
        public static Subject of(String action, String eventType, HookEvent event) {
            return new Subject(
                    event.catalogId(),
                    action,
                    eventType,
                    event.schema(),
                    event.table(),
                    event.tableId(),
                    event.version(),
                    event.username());
        }
    }

    /** Without output or event. */
    public Run summary() {
        return new Run(
                id,
                subject,
                status,
                attempt,
                willRetry,
                startTime,
                endTime,
                hooks.stream().map(HookResult::withoutOutput).toList(),
                null);
    }

    /** For the store, which marks a run as failed if its server never finished it. */
    public Run withStatus(RunStatus known) {
        return new Run(id, subject, known, attempt, willRetry, startTime, endTime, hooks, event);
    }

    public Optional<HookResult> firstFailure() {
        return hooks.stream().filter(hook -> hook.status() == RunStatus.FAILED).findFirst();
    }

    /** The error message for a failed hook. */
    public String explain(HookResult failure) {
        return "The " + subject.eventType() + " hook " + Text.quote(failure.id()) + " of the action "
                + Text.quote(subject.action()) + " failed for " + Text.quote(subject.schema() + "." + subject.table())
                + ": " + failure.error() + " [run " + id + "]";
    }
}
