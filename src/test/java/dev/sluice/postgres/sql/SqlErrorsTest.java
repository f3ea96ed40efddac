package dev.sluice.postgres.sql;

import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLState;

class SqlErrorsTest {
    @Test
    void theServersOwnLackOfMemoryIsNotABusyDatabase() {
        OutOfMemoryError lack = new OutOfMemoryError("Java heap space");
        SQLException fromDriver = new PSQLException("Ran out of memory", PSQLState.OUT_OF_MEMORY, lack);
        RuntimeException fromTransaction = new IllegalStateException(lack);
        fromTransaction.addSuppressed(new SQLException("The connection is closed"));

        assertThat(SqlErrors.translate(fromDriver))
                .isNotInstanceOf(CatalogException.class)
                .hasRootCause(lack);
        assertThat(SqlErrors.translateCause(fromTransaction)).isSameAs(fromTransaction);
    }

    @Test
    void theDatabasesLackOfMemoryIsAnOutage() {
        assertFails(ErrorKind.UNAVAILABLE, () -> {
            throw SqlErrors.translate(new PSQLException("out of memory", PSQLState.OUT_OF_MEMORY));
        });
    }

    @Test
    void aTransactionThatIdledForTooLongIsAnOutage() throws SQLException {
        try (TestDatabase database = TestDatabase.start();
                Connection connection = database.dataSource().getConnection();
                Statement idle = connection.createStatement()) {
            Sql observer = new Sql(database.dataSource());
            idle.execute("set application_name = 'idler'; set idle_in_transaction_session_timeout = 50");
            idle.execute("begin");
            await().until(() -> !observer.finds("select from pg_stat_activity where application_name = 'idler'"));

            assertFails(ErrorKind.UNAVAILABLE, () -> {
                        try {
                            idle.execute("select 1");
                        } catch (SQLException e) {
                            throw SqlErrors.translate(e);
                        }
                    })
                    .hasStackTraceContaining("idle-in-transaction");
        }
    }
}
