package dev.sluice.rest;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.TestSchema.unusedLocation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class CredentialsTest extends InNewSchema {
    @ParameterizedTest
    @ValueSource(strings = {"READ", "READ_WRITE"})
    void coverOneTableOrPath(String operation) {
        for (TestTable table : List.of(schema.managedTable("managed"), schema.externalTable("external"))) {
            assertLocalCredential(table.credentials(operation), table.location(), operation);
        }
        String path = unusedLocation();
        assertLocalCredential(api.pathCredentials(path, operation), path, operation);
    }

    @Test
    void aStagingTableYieldsThemUntilItIsCreated() {
        StagedTable staged = schema.stage("orders");
        assertLocalCredential(forStaging(staged.id()), staged.location(), "READ_WRITE");

        staged.create();

        assertRefused(forStaging(staged.id()), 404, "NoSuchTableException");
    }

    @Test
    void whatDoesNotExistYieldsNone() {
        assertRefused(schema.table("nowhere").credentials("READ"), 404, "NoSuchTableException");
        assertRefused(forStaging(UUID.randomUUID().toString()), 404, "NoSuchTableException");
        assertThat(forStaging("not-a-uuid").statusCode()).isIn(400, 404);
    }

    @Test
    void theParametersAreChecked() {
        TestTable table = schema.externalTable("orders");

        assertInvalid(table.credentials("WRITE"), "operation", "READ_WRITE");
        assertInvalid(api.delta().get(table.path() + "/credentials"), "operation");
        assertInvalid(api.pathCredentials(unusedLocation(), ""), "operation");
        assertInvalid(api.pathCredentials("relative/path", "READ"), "location");
        assertInvalid(api.delta().get("/temporary-path-credentials?operation=READ"), "location");
    }

    @Test
    void theClassicRouteCoversAPathUnlessItHoldsATable() {
        String folder = unusedLocation();
        for (String operation : List.of("PATH_READ", "PATH_READ_WRITE", "PATH_CREATE_TABLE")) {
            assertThat(ok(api.classic()
                                    .body(object("url", folder + "/", "operation", operation))
                                    .post("/temporary-path-credentials"))
                            .get("url")
                            .asText())
                    .isEqualTo(folder);
        }
        ok(schema.register(folder + "/inside"));

        assertInvalid(
                api.classic()
                        .body(object("url", folder, "operation", "PATH_READ"))
                        .post("/temporary-path-credentials"),
                "holds a table");
    }

    private Response forStaging(String id) {
        return api.delta().get("/staging-tables/{id}/credentials", id);
    }

    private static void assertLocalCredential(Response reply, String location, String operation) {
        assertThat(ok(reply).get("storage-credentials")).singleElement().satisfies(credential -> {
            assertThat(credential.get("prefix").asText()).isEqualTo(location + "/");
            assertThat(credential.get("operation").asText()).isEqualTo(operation);
            assertThat(credential.get("config")).isEqualTo(object());
            assertThat(credential.get("expiration-time-ms").asLong()).isGreaterThan(System.currentTimeMillis());
        });
    }
}
