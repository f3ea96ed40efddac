package dev.sluice.catalog;

import java.util.UUID;

class InMemoryBackendTest extends DeltaBackendContract {
    private final InMemoryBackend backend = new InMemoryBackend();

    @Override
    protected DeltaBackend backend() {
        return backend;
    }

    @Override
    protected int queuedTasks(UUID tableId) {
        return backend.queuedTasks(tableId);
    }
}
