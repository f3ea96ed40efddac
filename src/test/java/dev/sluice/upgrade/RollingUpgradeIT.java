package dev.sluice.upgrade;

import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.adoption.PathTable;
import dev.sluice.faults.StaleReads;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The last release, built from its commit, goes on serving while this server migrates their database and joins it. */
@Tag("full")
class RollingUpgradeIT {
    private static TestDatabase database;
    private static ServerProcess released;
    private static ServerProcess current;

    @BeforeAll
    static void start() {
        Path packaged = ReleasedServer.packageOrSkip();
        database = TestDatabase.start();
        released =
                Authenticated.server().application(packaged).database(database).start();
        // The released server prepares its statements before the tables change under it.
        StaleReads.assertNone(admin(released), List.of(released.url()));
        current = Authenticated.server().database(database).start();
    }

    @AfterAll
    static void stop() throws Exception {
        for (AutoCloseable part : new AutoCloseable[] {current, released, database}) {
            if (part != null) {
                part.close();
            }
        }
    }

    @Test
    void eachSeesAtOnceWhatTheOtherChanges() {
        List<String> both = List.of(released.url(), current.url());

        StaleReads.assertNone(admin(released), both);
        StaleReads.assertNone(admin(current), both);
    }

    @Test
    void theyTakeTurnsToCommitAndEveryCommitIsPublished() {
        ManagedTable table = admin(released).newSchema().managedTable("orders");

        for (int round = 0; round < 5; round++) {
            table.via(admin(current)).commit();
            table.via(admin(released)).commit();
        }

        table.awaitPublished();
        assertThat(table.via(admin(current)).latestVersion()).isEqualTo(10);
    }

    @Test
    void noTableIsAdoptedWhileTheReleasedServerCouldPurgeTheFolderAboveIt(@TempDir Path lake) throws IOException {
        Api admin = admin(current);
        ok(admin.classic()
                .body(Map.of("name", "lake", "url", "file://" + lake.toRealPath()))
                .post("/external-locations"));
        PathTable orders =
                PathTable.external(admin.newSchema(), lake.toRealPath().resolve("orders"));

        assertInvalid(orders.adopt(), "upgrade");

        assertThat(orders.table()
                        .via(admin(released))
                        .metadata()
                        .get("table-type")
                        .asText())
                .isEqualTo("EXTERNAL");
    }

    private static Api admin(ServerProcess server) {
        return Api.at(server.url()).as(Authenticated.ADMIN_TOKEN);
    }
}
