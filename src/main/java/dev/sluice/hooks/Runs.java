package dev.sluice.hooks;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.HookAction.ManageHooks;
import dev.sluice.access.HookAction.ManageHooks.Operation;
import dev.sluice.access.HookAction.ReadHooks;
import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.hooks.event.HookEvent;
import dev.sluice.hooks.file.Definition;
import dev.sluice.hooks.file.HookFileStore;
import dev.sluice.hooks.runs.Run;
import dev.sluice.hooks.runs.RunJournal;
import dev.sluice.hooks.runs.RunStatus;
import dev.sluice.hooks.runs.RunStore;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Ids;
import dev.sluice.tasks.TaskQueue;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.UUID;

/** Lists, reads and repeats runs. */
@Singleton
public record Runs(Gate gate, RunStore store, RunJournal journal, HookFileStore files, TaskQueue queue, Clock clock) {
    public RunStore.Page list(Caller caller, CatalogName catalog, RunStore.Filter filter, long before, int limit) {
        Permit<ReadHooks> permit = gate.admit(caller, new ReadHooks(catalog));
        journal.flush();
        return store.list(permit, filter, before, limit);
    }

    public Run get(Caller caller, CatalogName catalog, String id) {
        return find(gate.admit(caller, new ReadHooks(catalog)), id);
    }

    /** Queues a new run for the same event, of the action as it is now: a rerun usually follows a fix. */
    public Run rerun(Caller caller, CatalogName catalog, String id) {
        Permit<ManageHooks> permit = gate.admit(caller, new ManageHooks(catalog, Operation.RERUN, id));
        Run original = find(permit, id);
        if (original.event() == null) {
            throw CatalogException.invalid(
                    "A pre hook decides about a request, and that request is over. Send it again, or use a dry run.");
        }
        HookEvent event = original.event()
                .inCatalogNamed(permit.scope().get(Securable.Kind.CATALOG).name());
        Definition action = Definition.named(original.subject().action(), files.read(permit.scope()));
        Run queued = new Run(
                UUID.randomUUID(),
                original.subject(),
                RunStatus.QUEUED,
                0,
                false,
                clock.millis(),
                null,
                List.of(),
                event);
        store.save(List.of(queued));
        queue.add(
                event.tableId(),
                PostHooks.task(queued.id(), action, original.subject().eventType(), event));
        return queued;
    }

    private Run find(Permit<?> permit, String id) {
        journal.flush();
        return store.find(permit.scope().get(Securable.Kind.CATALOG).id(), Ids.parse("The run's id", id))
                .orElseThrow(() -> ErrorKind.NOT_FOUND.error("This catalog has no run " + id + "."));
    }
}
