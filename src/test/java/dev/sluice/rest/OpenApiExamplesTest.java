package dev.sluice.rest;

import static dev.sluice.testing.ExampleRequests.PLACEHOLDER;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import dev.sluice.testing.ExampleRequests;
import dev.sluice.testing.OpenApiDocument;
import dev.sluice.testing.OpenApiDocument.Operation;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Presses "Execute" on each example, as a newcomer does in Swagger UI. */
@QuarkusTest
class OpenApiExamplesTest {
    private final Api api = Api.local();

    /** Only the embedded database starts with {@code unity.default}. */
    @BeforeEach
    void likeAFirstStart() {
        api.classic().body(object("name", "unity")).post("/catalogs");
        api.classic().body(object("catalog_name", "unity", "name", "default")).post("/schemas");
    }

    @Test
    void catalogs() {
        run("createCatalog", "listCatalogs", "getCatalog", "updateCatalog", "deleteCatalog");
    }

    @Test
    void schemas() {
        run("createSchema", "listSchemas", "getSchema", "updateSchema", "deleteSchema");
    }

    @Test
    void storage() {
        run("createCredential", "listCredentials", "getCredential", "updateCredential", "deleteCredential");
        run("createExternalLocation", "listExternalLocations", "getExternalLocation");
        run("updateExternalLocation", "deleteExternalLocation");
    }

    @Test
    void classicTables() {
        run("createClassicTable", "listTables", "getClassicTable", "deleteClassicTable");
    }

    @Test
    void deltaTables() {
        run("getConfig", "getTemporaryPathCredentials", "createTable");
        String id =
                ok(execute("loadTable", PLACEHOLDER)).at("/metadata/table-uuid").asText();
        execute("updateTable", id);
        execute("reportMetrics", id);
        run("listMetrics", "renameTable", "tableExists", "getTableCredentials", "deleteTable");
    }

    @Test
    void staging() {
        String id =
                ok(execute("createStagingTable", PLACEHOLDER)).get("table-id").asText();
        execute("getStagingTableCredentials", id);
    }

    private void run(String... operationIds) {
        Stream.of(operationIds).forEach(operationId -> execute(operationId, PLACEHOLDER));
    }

    private Response execute(String operationId, String pastedId) {
        Operation operation = OpenApiDocument.servedAt(api.url()).operationWithId(operationId);
        assertThat(operation.parameters())
                .as("%s needs nothing typed", operation)
                .allMatch(parameter ->
                        parameter.has("example") || !parameter.path("required").asBoolean());
        Response reply = ExampleRequests.send(api, operation, pastedId);
        assertThat(reply.statusCode()).as("%s: %s", operation, reply.asString()).isBetween(200, 204);
        return reply;
    }
}
