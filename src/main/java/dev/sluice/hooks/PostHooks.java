package dev.sluice.hooks;

import dev.sluice.hooks.event.CommitInfos;
import dev.sluice.hooks.event.HookEvent;
import dev.sluice.hooks.file.Definition;
import dev.sluice.hooks.file.HookFile;
import dev.sluice.hooks.runs.HookResult;
import dev.sluice.hooks.runs.Run;
import dev.sluice.hooks.runs.RunJournal;
import dev.sluice.hooks.runs.RunStore;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import dev.sluice.tasks.Declined;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskHandler;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Delivers post hooks. Tasks are ordered per action and table, so one action never blocks another. */
@Singleton
final class PostHooks implements TaskHandler {
    private static final String KIND = "hook";

    /** How long to wait for a replica with the hook's settings. Then the run fails, so that its owner sees why. */
    private static final Duration SETTINGS_WAIT = Duration.ofDays(1);

    /** A task's payload. It holds the files as they were at the event, so later edits do not change what runs. */
    record Delivery(UUID runId, String eventType, HookEvent event, HookFile action, List<HookFile> scripts) {}

    private final ActionRunner runner;
    private final CommitInfos commitInfos;
    private final RunJournal journal;
    private final RunStore runs;

    PostHooks(ActionRunner runner, CommitInfos commitInfos, RunJournal journal, RunStore runs) {
        this.runner = runner;
        this.commitInfos = commitInfos;
        this.journal = journal;
        this.runs = runs;
    }

    static Task task(UUID runId, Definition action, String eventType, HookEvent event) {
        return Task.message(
                KIND,
                action.name(),
                Json.write(new Delivery(runId, eventType, event, action.file(), action.scripts())));
    }

    @Override
    public String kind() {
        return KIND;
    }

    /** Most of a delivery is waiting for another server. */
    @Override
    public int concurrency() {
        return 16;
    }

    @Override
    public Outcome handle(QueuedTask task) {
        Delivery delivery = Json.read(task.payload(), Delivery.class);
        HookEvent event = delivery.event();
        Definition definition = Definition.of(delivery.action(), delivery.scripts().stream());
        Declined.ifPresent(
                runner.missingSetting(definition, event).or(() -> commitInfos.missingSetting(event)),
                task,
                SETTINGS_WAIT);
        List<HookResult> earlier = task.attempts() == 1 && task.lastError() == null
                ? List.of()
                : runs.find(event.catalogId(), delivery.runId()).map(Run::hooks).orElse(List.of());
        HookInvocation invocation = new HookInvocation(
                delivery.runId(),
                definition,
                delivery.eventType(),
                event,
                commitInfos.of(event),
                HookInvocation.Mode.POST,
                null);
        Run run = runner.run(
                invocation,
                new ActionRunner.Attempt(task.attempts(), task.attempts() >= mostAttempts(), earlier),
                journal::note);
        journal.flush();
        HookResult failure = run.firstFailure().orElse(null);
        if (failure == null) {
            return Outcome.DONE;
        }
        if (failure.conclusive()) {
            return new Outcome.Dead(run.explain(failure));
        }
        // This message is logged, so the script's own text is quoted and shortened.
        throw CatalogException.invalid("The hook " + Text.quote(failure.id()) + " of the action "
                + Text.quote(run.subject().action()) + " failed in run " + run.id() + ": "
                + Text.quote(String.valueOf(failure.error())));
    }
}
