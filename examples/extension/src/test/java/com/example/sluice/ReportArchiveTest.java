package com.example.sluice;

import dev.sluice.catalog.BackendFixture;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.DeltaBackendContract;
import dev.sluice.catalog.ServerFixture;
import dev.sluice.testing.TestDatabase;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;

/** Runs Sluice's contract suite on the backend as the server sees it, which is behind {@link ReportArchive}. */
@QuarkusTest
@QuarkusTestResource(TestDatabase.ForQuarkus.class)
class ReportArchiveTest extends DeltaBackendContract {
    @Inject
    DeltaBackend decorated;

    @Override
    protected DeltaBackend backend() {
        return decorated;
    }

    @Override
    protected BackendFixture fixture() {
        return new ServerFixture();
    }
}
