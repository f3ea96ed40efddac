package dev.sluice.log;

import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.SnapshotImpl;

/** One version of a table as its log has it. Readers in this package reach Kernel through it. */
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

    public Location table() {
        return table;
    }

    public long version() {
        return snapshot.getVersion();
    }

    Engine engine() {
        return engine;
    }

    SnapshotImpl kernel() {
        return snapshot;
    }
}
