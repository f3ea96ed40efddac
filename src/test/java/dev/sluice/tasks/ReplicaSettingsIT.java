package dev.sluice.tasks;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.hooks.TestHooks;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class ReplicaSettingsIT {
    private static final ConditionFactory PATIENTLY = await().atMost(Duration.ofSeconds(90));

    @Test
    void aReplicaLeavesWhatItsSettingsRuleOutToOneThatCanDoIt(@TempDir Path exports) {
        try (TestDatabase database = TestDatabase.start();
                Receiver receiver = new Receiver();
                ServerProcess able = new ServerProcess()
                        .database(database)
                        .env("SLUICE_DROP_RETENTION", "PT0S")
                        .env("SLUICE_EXPORTS_ROOTS", exports.toString())
                        .env("SLUICE_HOOKS_ALLOWED_HOSTS", "127.0.0.1");
                ServerProcess limited = new ServerProcess()
                        .database(database)
                        .env("SLUICE_DROP_RETENTION", "PT0S")
                        .env("SLUICE_COMMITS_VERIFY", "false")) {
            TestSchema prepared = Api.at(able.start().url()).newSchema();
            ManagedTable created = prepared.managedTable("orders");
            ok(prepared.api()
                    .sluice()
                    .body(object(
                            "format",
                            "delta",
                            "location",
                            exports.resolve("orders").toString()))
                    .put(created.path() + "/exports/plain"));
            TestHooks.of(prepared).save("notify", TestHooks.webhook("post-commit", receiver.url()));
            able.stop();

            Api api = Api.at(limited.start().url());
            TestSchema schema = prepared.via(api);
            ManagedTable table = created.via(api);
            table.commit();
            ManagedTable dropped = schema.managedTable("dropped");
            dropped.delete().then().statusCode(204);
            Path unmarked = folder(schema.managedTable("unmarked")).resolve("_sluice_revision");
            TestTable external = schema.externalTable("external");

            PATIENTLY.untilAsserted(() -> assertThat(tasks(api).findValuesAsText("last-error"))
                    .anyMatch(error -> error.contains("SLUICE_EXPORTS_ROOTS"))
                    .anyMatch(error -> error.contains("sluice.hooks.allowed-hosts")));
            assertThat(tasks(api).findValuesAsText("kind")).containsOnly("export", "hook");
            assertThat(tasks(api).findValuesAsText("attempts")).containsOnly("0");
            assertThat(exportState(table)).isIn("LAGGING", "STARTING");
            assertThat(TestHooks.of(schema).runs("")).isEmpty();
            assertThat(table.log().published(1)).doesNotExist();
            assertThat(folder(dropped)).exists();
            assertThat(unmarked).doesNotExist();

            able.start();

            PATIENTLY.until(() -> exportState(table).equals("CURRENT"));
            assertThat(receiver.awaitRequests(1)).hasSize(1);
            PATIENTLY.until(() -> Files.notExists(folder(dropped)) && Files.exists(unmarked));
            PATIENTLY.until(() -> Files.exists(table.log().published(1)));
            PATIENTLY.until(() ->
                    api.sluice().get(external.path() + "/refresh").asString().contains("no Delta log"));
        }
    }

    @Test
    void oneReplicaOnlyServesAndAnotherOnlyWorks() {
        try (TestDatabase database = TestDatabase.start();
                ServerProcess serving = new ServerProcess()
                        .database(database)
                        .env("SLUICE_ROLE", "serve")
                        .env("QUARKUS_SMALLRYE_OPENAPI_ENABLED", "false")
                        .env("SLUICE_COMMITS_PUBLISH_DELAY", "PT0S");
                ServerProcess working = new ServerProcess().database(database).env("SLUICE_ROLE", "work")) {
            Api api = Api.at(serving.start().url());
            ManagedTable table = api.newSchema().managedTable("orders");
            RestAssured.get(serving.url() + "/q/openapi").then().statusCode(404);
            table.commit();
            await().during(Duration.ofSeconds(1))
                    .until(() -> Files.notExists(table.log().published(1)));

            working.start();

            PATIENTLY.until(() -> Files.exists(table.log().published(1)));
            Response refused = RestAssured.get(working.url() + "/api/2.1/unity-catalog/catalogs");
            assertThat(refused.statusCode()).isEqualTo(503);
            assertThat(refused.asString()).contains("sluice.role");
        }
    }

    private static JsonNode tasks(Api api) {
        return ok(api.sluice().get("/tasks")).get("tasks");
    }

    private static String exportState(ManagedTable table) {
        return ok(table.schema().api().sluice().get(table.path() + "/exports/plain"))
                .get("state")
                .asText();
    }

    private static Path folder(ManagedTable table) {
        return Path.of(URI.create(table.location())).getParent();
    }
}
