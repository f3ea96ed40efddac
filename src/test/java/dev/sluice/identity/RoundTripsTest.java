package dev.sluice.identity;

import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import io.quarkus.test.junit.TestProfile;
import dev.sluice.testing.TestUser;
import static org.assertj.core.api.Assertions.assertThat;

import static dev.sluice.testing.Json.ok;

import java.util.logging.Level;

/** Counts statements in the JDBC driver's own trace. */
@QuarkusTest
@TestProfile(Authenticated.class)
class RoundTripsTest {
    private final Api admin = Authenticated.admin();

    @Test
    void theCallerAndItsGrantsCostNoStatement() {
        ManagedTable owned = admin.newSchema().managedTable("orders");
        TestUser user = TestUser.create(admin, "readers", "writers").reaching(owned.schema(), "SELECT", "MODIFY");
        ManagedTable table = owned.via(user.api());
        Proposal commit = table.propose();

        assertThat(statements(() -> ok(table.load()))).isEqualTo(1);
        assertThat(statements(() -> ok(owned.load()))).isEqualTo(1);
        assertThat(statements(() -> table.schema().table("absent").load().then().statusCode(404))).isEqualTo(1);
        assertThat(statements(() -> ok(commit.send()))).isEqualTo(2);
    }

    private static long statements(Runnable request) {
        try (CapturedLog trace = new CapturedLog("org.postgresql.core.v3.QueryExecutorImpl", Level.FINEST, "%t %s")) {
            request.run();
            return trace.lines().stream().filter(line -> line.startsWith("executor-thread") && line.contains("FE=> Execute")).count();
        }
    }
}
