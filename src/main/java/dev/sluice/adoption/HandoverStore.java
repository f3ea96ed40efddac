package dev.sluice.adoption;

import dev.sluice.access.Permit;
import dev.sluice.access.UpkeepAction;
import dev.sluice.access.UpkeepAction.TakeOverTable;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The port that stores handovers. While a table has one, every other change to it fails with {@code UNAVAILABLE}, on every
 * replica. A method that returns false has changed nothing, because the table is no longer as the permit saw it.
 */
public interface HandoverStore {
    String TASK_KIND = "handover";

    /** Stores the task and advances the table's revision. The handover lasts as long as that task exists. */
    boolean begin(Permit<? extends UpkeepAction> permit, Task handover);

    /** The table that has the permit's name and location. Fails with {@code TABLE_EXISTS} if one elsewhere has the name. */
    Optional<UUID> registered(Permit<TakeOverTable> permit);

    /** Adds an external table to the permit's schema and begins its handover, or does neither. */
    void registerAndBegin(Permit<TakeOverTable> permit, TableState table, Task handover);

    /** The payload of the table's handover, if it has one. */
    Optional<String> pending(Permit<?> permit);

    /** Stores the table's new type and state with the tasks, and ends any handover. An external table loses its exports. */
    boolean complete(Permit<?> permit, TableState after, List<Task> tasks);

    /** Ends the handover, and leaves the table as it was. */
    void abandon(Permit<?> permit);

    /** Ends the handover, and forgets the table that was registered for it. */
    void abandonAndForget(Permit<?> permit);
}
