package dev.sluice.export;

import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The port where workers record their progress. Like the task queue it outlives tables, so it takes no permit. */
public interface ExportLedger {
    Optional<Export> find(UUID exportId);

    /** Stores the cursor, unless the export has changed since it was read. */
    boolean move(Export seen, Cursor cursor);

    void forget(UUID exportId);

    /** The exports of every table that has not been purged. */
    List<ExportStatus> all();
}
