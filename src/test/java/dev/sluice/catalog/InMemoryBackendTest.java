package dev.sluice.catalog;

class InMemoryBackendTest extends DeltaBackendContract {
    private final InMemoryBackend memory = new InMemoryBackend();

    @Override
    protected DeltaBackend backend() {
        return memory;
    }

    @Override
    protected BackendFixture fixture() {
        return new InMemoryFixture(memory);
    }
}
