package dev.sluice.rest;

import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Updates.backfilled;
import static dev.sluice.testing.Updates.setProperties;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.SqlStatements;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The cost of the hot path, in the one unit that does not depend on the machine. */
@QuarkusTest
class StatementCountTest extends InNewSchema {
    private ManagedTable table;

    @BeforeEach
    void createTable() {
        table = schema.managedTable("orders");
    }

    @Test
    void aLoadIsOneStatement() {
        table.commit();
        table.commit();

        assertThat(SqlStatements.during(() -> ok(table.load()))).isOne();
        assertThat(SqlStatements.during(() -> ok(api.classic().get("/tables/" + table.fullName()))))
                .isOne();
        assertThat(SqlStatements.during(() -> table.exists().then().statusCode(204)))
                .isOne();
    }

    @Test
    void aDataCommitIsTwo() {
        assertThat(SqlStatements.during(table::commit)).isEqualTo(2);
    }

    @Test
    void soIsACommitThatChangesMetadataAndReportsABackfill() {
        table.commit().publish();

        assertThat(SqlStatements.during(() -> table.commit(setProperties("team", "sales"), backfilled(1))))
                .isEqualTo(2);
    }

    /** Reading a schema is a query in a transaction. */
    @Test
    void theCountIncludesTheStartAndEndOfATransaction() {
        assertThat(SqlStatements.during(() -> ok(api.classic().get("/schemas/" + schema.fullName()))))
                .isEqualTo(4);
    }
}
