package dev.sluice.postgres.catalog;

import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.DeltaBackendContract;
import dev.sluice.postgres.sql.Database;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;

@QuarkusTest
class PostgresBackendTest extends DeltaBackendContract {
    @Inject
    PostgresBackend backend;

    @Inject
    Database database;

    @Override
    protected DeltaBackend backend() {
        return backend;
    }

    @Override
    protected int queuedTasks(UUID tableId) {
        return database.sql("select from tasks where table_id = :tableId and kind = :kind")
                .bind("tableId", tableId)
                .bind("kind", TASK.kind())
                .list(row -> true)
                .size();
    }

    @AfterEach
    void discardTasks() {
        database.sql("delete from tasks where kind = :kind")
                .bind("kind", TASK.kind())
                .execute();
    }
}
