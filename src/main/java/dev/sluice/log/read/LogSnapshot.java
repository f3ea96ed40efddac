package dev.sluice.log.read;

import dev.sluice.log.kernel.ExternalLogEngine;
import dev.sluice.log.kernel.KernelErrors;
import dev.sluice.log.kernel.StoreEngine;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.utils.FileStatus;
import org.jspecify.annotations.Nullable;

/** A Kernel snapshot with its engine. Only this package can reach Kernel's types through it. */
public final class LogSnapshot {
    private final Location table;
    private final Engine engine;
    private final SnapshotImpl snapshot;

    private LogSnapshot(Location table, Engine engine, SnapshotImpl snapshot) {
        this.table = table;
        this.engine = engine;
        this.snapshot = snapshot;
    }

    static LogSnapshot build(ObjectStore store, SnapshotBuilder builder) {
        Engine engine = new StoreEngine(store);
        return new LogSnapshot(store.root(), engine, KernelErrors.explaining(store.root(), () ->
                (SnapshotImpl) builder.build(engine)));
    }

    /** Fails for a catalog-managed log, whose latest version only its catalog knows. */
    static LogSnapshot ofExternal(ObjectStore store, SnapshotBuilder builder) {
        Engine engine = new ExternalLogEngine(store);
        return new LogSnapshot(store.root(), engine, KernelErrors.explaining(store.root(), () -> {
            try {
                return (SnapshotImpl) builder.build(engine);
            } catch (RuntimeException e) {
                if (meansCatalogManaged(e)) {
                    throw ErrorKind.INVALID_VALUE.error(
                            "The Delta log at " + Text.quote(store.root())
                                    + " is catalog-managed, so it cannot be an external table: only the catalog that"
                                    + " manages it knows its latest commits. Use it through that catalog, take it over, or register"
                                    + " an export of it.",
                            e);
                }
                throw e;
            }
        }));
    }

    /** Kernel throws a generic exception for {@code catalogManaged}, and does not support the feature's preview name. */
    static boolean meansCatalogManaged(@Nullable Throwable failure) {
        return failure instanceof UnsupportedTableFeatureException unsupported
                ? unsupported.getUnsupportedFeatures().contains("catalogOwned-preview")
                : failure instanceof IllegalArgumentException
                        && String.valueOf(failure.getMessage()).startsWith("Must provide maxCatalogVersion");
    }

    static boolean meansNotCatalogManaged(@Nullable Throwable failure) {
        return failure instanceof IllegalArgumentException
                && String.valueOf(failure.getMessage()).startsWith("Should not provide maxCatalogVersion");
    }

    public Location table() {
        return table;
    }

    public long version() {
        return snapshot.getVersion();
    }

    /** The size of the commit files that must be replayed to list the table's files. */
    public long bytesSinceCheckpoint() {
        return snapshot.getLogSegment().getDeltas().stream()
                .mapToLong(FileStatus::getSize)
                .sum();
    }

    Engine engine() {
        return engine;
    }

    SnapshotImpl kernel() {
        return snapshot;
    }
}
