package dev.sluice.rest;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Json.parse;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns as clients describe them when they do not fill in every field. */
@QuarkusTest
class ClassicColumnsTest extends InNewSchema {
    @ParameterizedTest
    @ValueSource(strings = {"DELTA", "PARQUET"})
    void aNameAndATypeTextAreEnough(String format) {
        JsonNode columns = columns(format, column("a", "BIGINT"), column("b", "numeric(7)"), column("c", "array<int>"));

        assertThat(columns.findValuesAsText("type_name")).containsExactly("LONG", "DECIMAL", "ARRAY");
        assertThat(columns.findValuesAsText("position")).containsExactly("0", "1", "2");
        assertThat(parse(columns.at("/0/type_json").asText())).isEqualTo(field("a", "long"));
        assertThat(parse(columns.at("/1/type_json").asText())).isEqualTo(field("b", "decimal(7,0)"));
        assertThat(parse(columns.at("/2/type_json").asText()).get("type"))
                .isEqualTo(object("type", "array", "elementType", "integer", "containsNull", true));
    }

    @Test
    void nestedTypesAreReadFromTheirText() {
        String written = "MAP<STRING, STRUCT<Total: DECIMAL(9, 2), `a,<``b` ARRAY<TINYINT>>>";

        assertThat(columns("DELTA", column("m", written)).at("/0/type_text").asText())
                .isEqualTo("map<string,struct<Total:decimal(9,2),`a,<``b`:array<tinyint>>>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DELTA", "PARQUET"})
    void aTypeHasItsParametersWhereverTheyWereSent(String format) {
        JsonNode columns = columns(
                format,
                column("a", "decimal").put("type_precision", 20).put("type_scale", 4),
                column("b", "DECIMAL")
                        .put("type_precision", 20)
                        .put("type_scale", 4)
                        .put("type_json", "\"decimal\""),
                column("c", "decimal")
                        .put("type_json", field("c", "decimal(20,4)").toString()),
                column("d", "decimal(20, 4)"),
                object("name", "e", "type_json", "\"decimal(20,4)\""),
                column("f", "decimal"),
                column("g", "varchar").put("type_precision", 12),
                column("h", "interval").put("type_interval_type", "DAY TO SECOND"),
                column("i", "array")
                        .put(
                                "type_json",
                                object("type", "array", "elementType", "long", "containsNull", true)
                                        .toString()));

        assertThat(columns.findValuesAsText("type_text"))
                .containsExactly(
                        "decimal(20,4)",
                        "decimal(20,4)",
                        "decimal(20,4)",
                        "decimal(20,4)",
                        "decimal(20,4)",
                        "decimal(10,0)",
                        "varchar(12)",
                        "interval day to second",
                        "array<bigint>");
        assertThat(columns.findValuesAsText("type_precision")).startsWith("20", "20", "20", "20", "20", "10");
        assertThat(columns.findValuesAsText("type_scale")).startsWith("4", "4", "4", "4", "4", "0");
    }

    @Test
    void outsideDeltaATypeJsonOfAnotherKindIsKept() {
        JsonNode column =
                columns("CSV", column("a", "array").put("type_name", "ARRAY").put("type_json", "{"));

        assertThat(column.at("/0/type_text").asText()).isEqualTo("array");
        assertThat(column.at("/0/type_json").asText()).isEqualTo("{");
    }

    @Test
    void aTypeThatCannotBeReadIsNamed() {
        assertInvalid(create("PARQUET", object("name", "a")), "columns[0].type_text");
        assertInvalid(create("PARQUET", column("a", "map<int>")), "type_text", "map<int>");
        assertInvalid(create("PARQUET", column("a", "array<array<int>")), "type_text");
        assertInvalid(create("DELTA", column("a", "money")), "money", "no Delta type");
        assertInvalid(create("PARQUET", column("a", "array<".repeat(5000) + "int" + ">".repeat(5000))), "type-nesting");
    }

    @Test
    void aListingLeavesOutWhatItIsToldTo() {
        schema.managedTable("orders");

        assertThat(listed("omit_columns=true").fieldNames())
                .toIterable()
                .contains("properties")
                .doesNotContain("columns");
        assertThat(listed("omit_properties=True").fieldNames())
                .toIterable()
                .contains("columns")
                .doesNotContain("properties");
        assertThat(listed("omit_columns=false").fieldNames()).toIterable().contains("columns", "properties");
        assertInvalid(list("omit_columns=yes"), "omit_columns");
    }

    private JsonNode listed(String query) {
        return ok(list(query)).at("/tables/0");
    }

    private Response list(String query) {
        return api.classic()
                .get("/tables?catalog_name=" + schema.catalog() + "&schema_name=" + schema.name() + "&" + query);
    }

    private static ObjectNode column(String name, String typeText) {
        return object("name", name, "type_text", typeText);
    }

    private JsonNode columns(String format, JsonNode... columns) {
        return ok(create(format, columns)).get("columns");
    }

    private Response create(String format, JsonNode... columns) {
        return schema.createClassic(
                schema.classicRequest(Api.uniqueName("t"), format).set("columns", array((Object[]) columns)));
    }
}
