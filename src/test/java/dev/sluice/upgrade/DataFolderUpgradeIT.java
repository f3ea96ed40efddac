package dev.sluice.upgrade;

import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.OpenApiDocument;
import dev.sluice.testing.ServerProcess;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Today's server starts on the data folder, with its embedded database, that the last release's own binary has left. */
@Tag("full")
class DataFolderUpgradeIT {
    /** All replies are held against the first document that the tests see, which must be today's. */
    @BeforeAll
    static void readTodaysDocument() {
        try (ServerProcess server = new ServerProcess()) {
            OpenApiDocument.servedAt(server.start().url());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itsTablesGoOnFromTheirLastCommit(boolean killed) {
        try (ServerProcess released = new ServerProcess().application(ReleasedServer.packageOrSkip());
                ServerProcess current = new ServerProcess()
                        .env("SLUICE_DATA_DIR", released.dataDir().toString())) {
            ManagedTable written = Api.at(released.start().url()).newSchema().managedTable("orders");
            written.commit();
            written.commit();
            String id = written.metadata().get("table-uuid").asText();
            if (killed) {
                released.kill();
            } else {
                released.stop();
            }

            Api api = Api.at(current.start().url());

            ManagedTable orders = written.via(api);
            assertThat(orders.metadata().get("table-uuid").asText()).isEqualTo(id);
            assertThat(orders.latestVersion()).isEqualTo(2);
            orders.commit();
            orders.awaitPublished();
            assertThat(ok(api.sluice().get(orders.path() + "/history")).get("versions"))
                    .hasSize(4);
            ok(api.sluice().post("/upgrade/finish"));
            assertThat(ok(api.sluice().post(orders.path() + "/release"))
                            .get("version")
                            .asInt())
                    .isEqualTo(4);
        }
    }
}
