package dev.sluice.export.symlink;

import dev.sluice.export.Cursor;
import dev.sluice.export.Export;
import dev.sluice.export.ExportLedger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Extends the {@link ExportLedger} for symlink exports: each manifest's digest, and when the next check is due. */
public interface ManifestLedger {
    record DueCheck(UUID exportId, UUID tableId) {}

    /** Nothing if the partition has no manifest at the cursor. */
    Optional<ManifestDigest> digest(UUID exportId, String partition);

    Map<String, ManifestDigest> digests(UUID exportId);

    /** Like {@link ExportLedger#move}. The cursor and the digests are stored together or not at all. */
    boolean move(Export seen, Cursor cursor, Map<String, ManifestDigest> changed, Set<String> emptied);

    /** Makes a check due now, even if one is running. */
    void requestCheck(UUID exportId);

    /** Nothing if no check is due. */
    Optional<Instant> checkDueSince(UUID exportId);

    /** Puts off the next check, unless one has been requested since {@link #checkDueSince} was read. */
    void finishCheck(UUID exportId, Instant dueSince, Duration untilNext);

    /** The limit overdue first. Failing exports are left out, since they schedule their own retries. */
    List<DueCheck> dueChecks(int limit);
}
