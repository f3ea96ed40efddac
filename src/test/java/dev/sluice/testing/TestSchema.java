package dev.sluice.testing;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.response.Response;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** A schema as one caller sees it, and the tables that tests make in it. */
public record TestSchema(Api api, String catalog, String name) {
    public TestSchema via(Api other) {
        return new TestSchema(other, catalog, name);
    }

    public String fullName() {
        return catalog + "." + name;
    }

    /** Relative to the root of Delta v1 or of Sluice's own API. */
    public String path() {
        return "/catalogs/" + catalog + "/schemas/" + name;
    }

    /** A handle on this name, whether or not a table has it. */
    public TestTable table(String table) {
        return new TestTable(this, table);
    }

    public Response stageRequest(String table) {
        return api.delta().body(object("name", table)).post(path() + "/staging-tables");
    }

    public StagedTable stage(String table) {
        return new StagedTable(this, table, ok(stageRequest(table)));
    }

    public Response create(Object request) {
        return api.delta().body(request).post(path() + "/tables");
    }

    public Response createClassic(JsonNode request) {
        return api.classic().body(request).post("/tables");
    }

    /** Asks for an external Delta table there, under a name of its own. */
    public Response register(String location) {
        return create(externalRequest(Api.uniqueName("t")).put("location", location));
    }

    /** The classic listing, unpaged. */
    public Response listTables() {
        return api.classic()
                .queryParams("catalog_name", catalog, "schema_name", name)
                .get("/tables");
    }

    /** A table at version 0, with {@link Columns#standard}. */
    public ManagedTable managedTable(String table) {
        return stage(table).create();
    }

    /** A Delta table that is only registered: it has no files. */
    public TestTable externalTable(String table) {
        ok(create(externalRequest(table)));
        return table(table);
    }

    /** A Delta v1 create that the server accepts, for a test to adjust. */
    public static ObjectNode externalRequest(String table) {
        ObjectNode request = object("name", table, "table-type", "EXTERNAL", "location", unusedLocation());
        request.set("columns", Columns.standard());
        request.set("protocol", object("min-reader-version", 1, "min-writer-version", 2));
        request.set("properties", object());
        return request.put("last-commit-timestamp-ms", 1_767_225_600_000L);
    }

    /** A classic create that the server accepts, for a test to adjust. */
    public ObjectNode classicRequest(String table, String format) {
        JsonNode id = object("name", "id", "position", 0, "nullable", true, "type_name", "LONG", "type_text", "bigint")
                .put("type_json", Columns.field("id", "long").toString());
        return object("catalog_name", catalog, "schema_name", name, "name", table, "columns", array(id))
                .put("table_type", "EXTERNAL")
                .put("data_source_format", format)
                .put("storage_location", unusedLocation());
    }

    /** The same for a view. */
    public ObjectNode viewRequest(String view, String definition) {
        return classicRequest(view, "DELTA")
                .put("table_type", "VIEW")
                .put("view_definition", definition)
                .remove(List.of("data_source_format", "storage_location"));
    }

    /** A local folder that does not exist and that no other test names. */
    public static String unusedLocation() {
        return Path.of("target", "external", UUID.randomUUID().toString())
                .toUri()
                .toString();
    }
}
