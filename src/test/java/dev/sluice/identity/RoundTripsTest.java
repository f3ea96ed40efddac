package dev.sluice.identity;

import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.SqlStatements;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class RoundTripsTest {
    private final Api admin = Authenticated.admin();

    @Test
    void theCallerAndItsGrantsCostNoStatement() {
        ManagedTable owned = admin.newSchema().managedTable("orders");
        TestUser user = TestUser.create(admin, "readers", "writers").reaching(owned.schema(), "SELECT", "MODIFY");
        ManagedTable table = owned.via(user.api());

        assertThat(statements(() -> ok(table.load()))).isEqualTo(1);
        assertThat(statements(() -> ok(owned.load()))).isEqualTo(1);
        assertThat(statements(() -> table.schema().table("absent").load().then().statusCode(404)))
                .isEqualTo(1);
        assertThat(statements(table::commit)).isEqualTo(2);
    }

    /** The least of a few tries, because the pool first tests a connection that has been idle. */
    private static int statements(Runnable request) {
        return IntStream.range(0, 3)
                .map(attempt -> SqlStatements.during(request))
                .min()
                .orElseThrow();
    }
}
