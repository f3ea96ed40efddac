package dev.sluice.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The progress of one of a table's exports.
 *
 * @param version absent until the export can be read
 */
public record ExportMark(
        UUID exportId, boolean pinned, @Nullable Long version) {
    /** Whether the export may need files that the table itself no longer does. */
    boolean needsHistory(long latestVersion) {
        return pinned || version == null || version < latestVersion;
    }
}
