package dev.sluice.postgres.catalog;

import dev.sluice.catalog.BackendFixture;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.DeltaBackendContract;
import dev.sluice.catalog.ServerFixture;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;

@QuarkusTest
class PostgresBackendTest extends DeltaBackendContract {
    @Inject
    PostgresBackend postgres;

    @Inject
    DataSource database;

    @Override
    protected DeltaBackend backend() {
        return postgres;
    }

    @Override
    protected BackendFixture fixture() {
        return new ServerFixture();
    }

    /** Other tests share this database, and would count these tasks and marks in the server's metrics. */
    @AfterEach
    void discardTasksAndMarks() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("delete from tasks where kind = '" + BackendFixture.TASK.kind() + "'");
            statement.execute("update tables set storage_ahead = false where storage_ahead and name = 'restored'");
        }
    }
}
