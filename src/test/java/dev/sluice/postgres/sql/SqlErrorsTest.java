package dev.sluice.postgres.sql;

import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;
import static org.awaitility.Awaitility.await;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import io.quarkus.runtime.util.ExceptionUtil;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;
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
            Database observer = new Database(database.dataSource());
            idle.execute("set application_name = 'idler'; set idle_in_transaction_session_timeout = 50");
            idle.execute("begin");
            await().until(() -> !observer.sql("select from pg_stat_activity where application_name = 'idler'")
                    .hasRows());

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

    @Test
    void noFailureQuotesAParameter() {
        try (TestDatabase server = TestDatabase.start()) {
            Database database = new Database(server.dataSource());

            for (String broken : List.of("select :hash from absent", "select :hash, :unbound", "select :hash.absent")) {
                assertThat(catchThrowable(() ->
                                database.sql(broken).bind("hash", "s3cret").hasRows()))
                        .as(broken)
                        .isInstanceOf(IllegalStateException.class)
                        .extracting(ExceptionUtil::generateStackTrace, STRING)
                        .doesNotContain("s3cret");
            }
        }
    }

    @Test
    void aStatementThatGetsNoConnectionIsAnOutage() {
        PGSimpleDataSource nobody = new PGSimpleDataSource();
        nobody.setUrl("jdbc:postgresql://127.0.0.1:" + ServerProcess.freePort() + "/sluice");

        assertFails(
                ErrorKind.UNAVAILABLE,
                () -> new Database(nobody).sql("select 1").hasRows());
    }
}
