package dev.sluice.catalog;

import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import java.util.List;

/** The port for whatever derives files from a table's log, and so may have used commits that a restore has lost. */
public interface RecoveryObserver {
    /** Returns the work to store with the table's recovery. Versions up to {@code agreedVersion} are as they always were. */
    List<Task> beforeRecovering(TableState table, long agreedVersion);
}
