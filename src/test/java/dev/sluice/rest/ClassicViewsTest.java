package dev.sluice.rest;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ClassicViewsTest extends InNewSchema {
    @ParameterizedTest
    @ValueSource(strings = {"VIEW", "METRIC_VIEW"})
    void aViewIsServedAsGiven(String type) {
        ObjectNode request = view().put("table_type", type).put("comment", "Größte");
        request.set(
                "properties", object("view.query.out.numCols", "1", "delta.minReaderVersion", "text like any other"));
        request.set(
                "view_dependencies",
                object(
                        "dependencies",
                        array(
                                object("table", object("table_full_name", "a.b.gone")),
                                object("function", object("function_full_name", "a.b.f")))));

        JsonNode created = ok(schema.createClassic(request));

        assertThat(created.properties())
                .containsAll(request.deepCopy().<ObjectNode>without("columns").properties());
        assertThat(created.at("/columns/0").properties())
                .containsAll(request.at("/columns/0").properties());
        assertThat(created.has("storage_location")).isFalse();
        assertThat(ok(schema.listTables()).get("tables")).containsExactly(created);
        ok(api.classic().delete("/tables/" + schema.fullName() + ".recent"));
        assertRefused(api.classic().get("/tables/" + schema.fullName() + ".recent"), 404, "TABLE_NOT_FOUND");
    }

    @Test
    void aViewHasANameButNoFiles() {
        JsonNode created = ok(schema.createClassic(view()));
        ok(schema.createClassic(view().put("name", "second")));

        assertRefused(schema.stageRequest("recent"), 409, "AlreadyExistsException");
        assertRefused(schema.table("recent").load(), 400, "UnsupportedTableFormatException");
        assertInvalid(
                api.classic()
                        .body(object("table_id", created.get("table_id"), "operation", "READ"))
                        .post("/temporary-table-credentials"),
                "no storage location");
        ok(api.classic().delete("/schemas/" + schema.fullName() + "?force=true"));
    }

    @Test
    void aBadViewNamesItsField() {
        assertInvalid(schema.createClassic(view().without("view_definition")), "view_definition");
        assertInvalid(schema.createClassic(view().put("view_definition", " ")), "view_definition");
        assertInvalid(schema.createClassic(view().put("storage_location", "/data/v")), "storage_location");
        assertInvalid(schema.createClassic(view().put("table_type", "MATERIALIZED_VIEW")), "table_type", "METRIC_VIEW");
        assertInvalid(
                schema.createClassic(view().set("view_dependencies", object("dependencies", array(object())))),
                "dependencies[0]");
    }

    private ObjectNode view() {
        return schema.viewRequest("recent", "SELECT id\n  FROM `orders` -- it's all\n");
    }
}
