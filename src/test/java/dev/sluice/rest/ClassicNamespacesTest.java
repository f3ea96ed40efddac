package dev.sluice.rest;

import static dev.sluice.testing.Api.uniqueName;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.TestSchema.unusedLocation;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.CapturedLog;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import java.util.Locale;
import java.util.logging.Level;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ClassicNamespacesTest extends InNewSchema {
    @Test
    void aCatalogComesBackAsCreated() {
        String name = uniqueName("Finance");
        JsonNode request = object("name", name, "comment", "Ledgers", "properties", object("tier", "gold"));

        JsonNode created = ok(api.classic().body(request).post("/catalogs"));

        assertThat(created.properties()).containsAll(request.properties());
        assertThat(ok(api.classic().get("/catalogs/" + name))).isEqualTo(created);
        assertThat(ok(api.classic().get("/catalogs")).get("catalogs")).contains(created);
        assertRefused(
                api.classic()
                        .body(object("name", name.toLowerCase(Locale.ROOT)))
                        .post("/catalogs"),
                409,
                "CATALOG_ALREADY_EXISTS");
    }

    @Test
    void aTakenNameLeavesNoWarningInTheLog() {
        try (CapturedLog warnings = new CapturedLog("org.hibernate", Level.WARNING, "%s")) {
            Response again =
                    api.classic().body(object("name", schema.catalog())).post("/catalogs");

            assertRefused(again, 409, "CATALOG_ALREADY_EXISTS");
            assertThat(warnings.lines()).isEmpty();
        }
    }

    @Test
    void aSchemaComesBackAsCreated() {
        ObjectNode request = object("catalog_name", schema.catalog(), "name", "Returns", "comment", "Sent back");
        request.set("properties", object("tier", "gold"));

        JsonNode created = ok(api.classic().body(request).post("/schemas"));

        assertThat(created.properties()).containsAll(request.properties());
        assertThat(created.get("full_name").asText()).isEqualTo(schema.catalog() + ".Returns");
        assertThat(ok(api.classic().get("/schemas/" + schema.catalog() + ".returns")))
                .isEqualTo(created);
        assertThat(ok(api.classic().get("/schemas?catalog_name=" + schema.catalog()))
                        .get("schemas"))
                .hasSize(2)
                .contains(created);
        assertRefused(api.classic().body(request).post("/schemas"), 409, "SCHEMA_ALREADY_EXISTS");
    }

    @Test
    void anUpdateChangesOnlyWhatItNames() {
        for (String path : List.of(schemaPath(), catalogPath())) {
            ok(patch(path, object("comment", "First", "properties", object("a", "1", "b", "2"))));

            assertThat(ok(patch(path, object("comment", "Second"))).get("properties"))
                    .isEqualTo(object("a", "1", "b", "2"));
            JsonNode updated = ok(patch(path, object("properties", object("c", "3"))));

            assertThat(updated.get("comment").asText()).isEqualTo("Second");
            assertThat(updated.get("properties")).isEqualTo(object("c", "3"));
            assertThat(ok(api.classic().get(path))).isEqualTo(updated);
        }
    }

    @Test
    void tablesFollowARename() {
        ManagedTable table = schema.managedTable("orders");
        String catalog = uniqueName("renamed");

        ok(patch(schemaPath(), object("new_name", "sold")));
        ok(patch(catalogPath(), object("new_name", catalog)));

        assertThat(new TestSchema(api, catalog, "sold").table("orders").id()).isEqualTo(table.id());
        assertRefused(table.load(), 404, "NoSuchSchemaException");
    }

    @Test
    void aRenameNeedsAFreeName() {
        api.newSchema(schema.catalog(), "taken");

        assertRefused(patch(schemaPath(), object("new_name", "TAKEN")), 409, "SCHEMA_ALREADY_EXISTS");
        assertRefused(patch(catalogPath(), object("new_name", api.newCatalog())), 409, "CATALOG_ALREADY_EXISTS");
    }

    @Test
    void whatIsEmptyIsDeleted() {
        schema.managedTable("dropped").delete().then().statusCode(204);

        ok(api.classic().delete(schemaPath()));
        assertRefused(api.classic().get(schemaPath()), 404, "SCHEMA_NOT_FOUND", "sales");
        assertRefused(api.classic().delete(schemaPath()), 404, "SCHEMA_NOT_FOUND");
        assertRefused(patch(schemaPath(), object("comment", "Gone")), 404, "SCHEMA_NOT_FOUND");

        ok(api.classic().delete(catalogPath()));
        assertRefused(api.classic().get(catalogPath()), 404, "CATALOG_NOT_FOUND", schema.catalog());
        assertRefused(api.classic().get("/schemas?catalog_name=" + schema.catalog()), 404, "CATALOG_NOT_FOUND");
        assertRefused(
                api.classic()
                        .body(object("catalog_name", schema.catalog(), "name", "s"))
                        .post("/schemas"),
                404,
                "CATALOG_NOT_FOUND");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatIsNotEmptyNeedsForce(boolean wholeCatalog) {
        String path = wholeCatalog ? catalogPath() : schemaPath();
        ManagedTable table = schema.managedTable("orders");
        StagedTable staged = schema.stage("staged");

        assertRefused(api.classic().delete(path), 400, "FAILED_PRECONDITION", "force");
        assertRefused(api.classic().delete(path + "?force=false"), 400, "FAILED_PRECONDITION");
        assertInvalid(api.classic().delete(path + "?force=perhaps"), "force");
        table.commit();

        ok(api.classic().delete(path + "?force=true"));

        assertRefused(table.propose().send(), 404, "NoSuchSchemaException");
        if (wholeCatalog) {
            ok(api.classic().body(object("name", schema.catalog())).post("/catalogs"));
        }
        api.newSchema(schema.catalog(), schema.name());
        table.exists().then().statusCode(404);
        assertThat(staged.tryCreate().statusCode()).isIn(400, 404);
    }

    @Test
    void theNearestStorageRootPlacesManagedTables() {
        String catalog = uniqueName("rooted");
        String catalogRoot = unusedLocation();
        String schemaRoot = unusedLocation();
        ok(api.classic()
                .body(object("name", catalog, "storage_root", catalogRoot))
                .post("/catalogs"));
        ok(api.classic()
                .body(object("catalog_name", catalog, "name", "own", "storage_root", schemaRoot + "/"))
                .post("/schemas"));

        assertThat(api.newSchema(catalog, "plain").stage("t").location()).startsWith(catalogRoot + "/tables/");
        assertThat(new TestSchema(api, catalog, "own").stage("t").location()).startsWith(schemaRoot + "/tables/");
    }

    private String catalogPath() {
        return "/catalogs/" + schema.catalog();
    }

    private String schemaPath() {
        return "/schemas/" + schema.fullName();
    }

    private Response patch(String path, JsonNode body) {
        return api.classic().body(body).patch(path);
    }
}
