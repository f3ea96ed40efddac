package dev.sluice.export;

import dev.sluice.export.symlink.ManifestDigest;
import dev.sluice.export.symlink.ManifestLedger;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** The ledgers of one export, which announce each write as a step. Its clock stands still, so a check is due only on request. */
final class MemoryLedger implements ExportLedger, ManifestLedger {
    Export export;

    private final Consumer<String> step;
    private final Map<String, ManifestDigest> digests = new HashMap<>();
    private Instant checkRequested = Instant.EPOCH;
    private Instant checkFinished = Instant.MIN;

    MemoryLedger(Export export, Consumer<String> step) {
        this.export = export;
        this.step = step;
    }

    @Override
    public boolean move(Export seen, Cursor cursor) {
        step.accept("move");
        if (seen.revision() != export.revision()) {
            return false;
        }
        export = seen.at(cursor);
        return true;
    }

    @Override
    public boolean move(Export seen, Cursor cursor, Map<String, ManifestDigest> changed, Set<String> emptied) {
        if (!move(seen, cursor)) {
            return false;
        }
        digests.putAll(changed);
        digests.keySet().removeAll(emptied);
        return true;
    }

    @Override
    public Optional<ManifestDigest> digest(UUID exportId, String partition) {
        return Optional.ofNullable(digests.get(partition));
    }

    @Override
    public Map<String, ManifestDigest> digests(UUID exportId) {
        step.accept("load all digests");
        return Map.copyOf(digests);
    }

    @Override
    public void requestCheck(UUID exportId) {
        step.accept("request check");
        checkRequested = checkRequested.plusSeconds(1);
    }

    @Override
    public Optional<Instant> checkDueSince(UUID exportId) {
        return Optional.of(checkRequested).filter(checkFinished::isBefore);
    }

    @Override
    public void finishCheck(UUID exportId, Instant dueSince, Duration untilNext) {
        step.accept("finish check");
        checkFinished = dueSince;
    }

    @Override
    public Optional<Export> find(UUID exportId) {
        return Optional.of(export);
    }

    @Override
    public List<DueCheck> dueChecks(int most) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void forget(UUID exportId) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<ExportStatus> all() {
        throw new UnsupportedOperationException();
    }
}
