package dev.sluice.tasks;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.access.UpkeepAction.ChangeTask;
import dev.sluice.access.UpkeepAction.ListTasks;
import dev.sluice.catalog.Batches;
import dev.sluice.model.ErrorKind;
import jakarta.inject.Singleton;
import java.util.Iterator;

/** An administrator's operations on the task queue. */
@Singleton
public record Tasks(Gate gate, TaskRecords records) {
    public Iterator<QueuedTask> list(Caller caller, TaskRecords.Filter filter, long afterId) {
        Permit<ListTasks> permit = gate.admit(caller, new ListTasks(new Target.Metastore()));
        return Batches.<QueuedTask>all(
                        last -> records.list(permit, filter, last == null ? afterId : last.id(), Batches.SIZE))
                .iterator();
    }

    public void retry(Caller caller, long id) {
        if (!records.retry(gate.admit(caller, new ChangeTask(new Target.Metastore(), id)))) {
            throw ErrorKind.NOT_FOUND.error("There is no waiting or dead task " + id + ". It may be running, or done.");
        }
    }

    public void deleteDead(Caller caller, long id) {
        if (!records.deleteDead(gate.admit(caller, new ChangeTask(new Target.Metastore(), id)))) {
            throw ErrorKind.NOT_FOUND.error(
                    "There is no dead task " + id
                            + " to delete. Only a dead task can be deleted, and never an adoption-watch: release its table, or retry it.");
        }
    }
}
