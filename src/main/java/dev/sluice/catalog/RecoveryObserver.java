package dev.sluice.catalog;

import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import java.util.List;

/** Implemented by features that derive files from a table's log, which may have used commits that a database restore lost. */
public interface RecoveryObserver {
    /** Returns the work to store with the table's recovery. Versions up to {@code agreedVersion} are unaffected. */
    List<Task> beforeRecovering(TableState table, long agreedVersion);
}
