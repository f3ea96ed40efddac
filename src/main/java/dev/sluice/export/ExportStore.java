package dev.sluice.export;

import dev.sluice.access.ExportAction;
import dev.sluice.access.ExportAction.CreateExport;
import dev.sluice.access.ExportAction.DeleteExport;
import dev.sluice.access.Permit;
import dev.sluice.model.Task;
import java.util.List;
import java.util.UUID;

/** The port through which callers' requests reach exports. */
public interface ExportStore {
    /** The exports of the permit's table, in the order of their names. */
    List<ExportStatus> list(Permit<? extends ExportAction> permit);

    /**
     * Stores the export and its first task, and increments the table's revision: a commit in flight then fails its
     * compare-and-swap, and sees the export on its next attempt. False if the name is taken or the table is no longer
     * active. Fails if the location overlaps another export or, unless the export is beside its table, any table or
     * managed storage.
     */
    boolean insert(Permit<CreateExport> permit, Export export, Task first);

    /** Marks the export as being removed, and queues the task that removes it. */
    void beginRemoval(Permit<DeleteExport> permit, UUID exportId, Task removal);
}
