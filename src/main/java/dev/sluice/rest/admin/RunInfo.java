package dev.sluice.rest.admin;

import dev.sluice.hooks.runs.Run;
import dev.sluice.rest.KebabCase;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@KebabCase
public record RunInfo(
        UUID id,
        String action,
        String event,
        String schema,
        String table,
        UUID tableId,
        long version,
        String username,
        String status,
        int attempt,
        boolean willRetry,
        long startTime,
        @Nullable Long endTime,
        List<HookInfo> hooks) {

    @KebabCase
    public record HookInfo(
            String id,
            String type,
            String status,
            double durationMs,
            @Nullable String output,
            @Nullable String error) {}

    static RunInfo of(Run run, boolean withOutput) {
        Run.Subject subject = run.subject();
        return new RunInfo(
                run.id(),
                subject.action(),
                subject.eventType(),
                subject.schema(),
                subject.table(),
                subject.tableId(),
                subject.version(),
                subject.username(),
                run.status().label(),
                run.attempt(),
                run.willRetry(),
                run.startTime(),
                run.endTime(),
                run.hooks().stream()
                        .map(hook -> new HookInfo(
                                hook.id(),
                                hook.type(),
                                hook.status().label(),
                                hook.durationMicros() / 1000.0,
                                withOutput ? hook.output() : null,
                                hook.error()))
                        .toList());
    }
}
