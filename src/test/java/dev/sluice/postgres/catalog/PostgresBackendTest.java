package dev.sluice.postgres.catalog;

import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.DeltaBackendContract;
import dev.sluice.postgres.sql.Sql;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;

@QuarkusTest
class PostgresBackendTest extends DeltaBackendContract {
    @Inject
    PostgresBackend backend;

    @Inject
    Sql sql;

    @Override
    protected DeltaBackend backend() {
        return backend;
    }

    @Override
    protected int queuedTasks(UUID tableId) {
        return sql.query("select from tasks where table_id = ? and kind = ?", row -> true, tableId, TASK.kind())
                .size();
    }

    @AfterEach
    void discardTasks() {
        sql.update("delete from tasks where kind = ?", TASK.kind());
    }
}
