package dev.sluice.rest;

import static dev.sluice.testing.Columns.arrayOf;
import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.mapOf;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ClassicTablesTest extends InNewSchema {
    @ParameterizedTest
    @ValueSource(strings = {"DELTA", "PARQUET", "ORC", "AVRO", "CSV", "JSON", "TEXT"})
    void aTableOfAnyFormatIsRegisteredListedAndDeleted(String format) {
        ObjectNode request = schema.classicRequest("clicks", format).put("comment", "From the site");
        request.set("properties", object("team", "web"));
        String path = "/tables/" + schema.fullName() + ".clicks";

        JsonNode created = ok(schema.createClassic(request));

        assertThat(created.properties())
                .containsAll(request.deepCopy()
                        .remove(List.of("columns", "properties"))
                        .properties());
        assertThat(created.at("/properties/team").asText()).isEqualTo("web");
        assertThat(created.at("/columns/0/type_text").asText()).isEqualTo("bigint");
        assertThat(ok(api.classic().get(path))).isEqualTo(created);
        assertThat(ok(schema.listTables()).get("tables")).containsExactly(created);

        ok(api.classic().delete(path));
        assertRefused(api.classic().get(path), 404, "TABLE_NOT_FOUND", "clicks");
        assertRefused(api.classic().delete(path), 404, "TABLE_NOT_FOUND");
        assertThat(ok(schema.listTables()).get("tables")).isEmpty();
    }

    @Test
    void aDeltaTableWithoutColumnsLoadsThroughDeltaV1() {
        JsonNode created =
                ok(schema.createClassic(schema.classicRequest("orders", "DELTA").set("columns", array())));

        JsonNode metadata = schema.table("orders").metadata();

        assertThat(metadata.get("table-uuid")).isEqualTo(created.get("table_id"));
        assertThat(metadata.get("columns")).isEqualTo(struct());
    }

    @Test
    void classicColumnsShowInDeltaV1() {
        String tags = """
                {"name":"tags","type":{"type":"array","elementType":"string","containsNull":true},\
                "nullable":true,"metadata":{}}""";
        ObjectNode request = schema.classicRequest("orders", "DELTA");
        request.withObject("/columns/0").put("partition_index", 0);
        request.withArrayProperty("columns")
                .add(object("name", "tags", "position", 1, "type_name", "ARRAY", "type_text", "array<string>")
                        .put("type_json", tags));

        ok(schema.createClassic(request));

        JsonNode metadata = schema.table("orders").metadata();
        assertThat(metadata.get("columns")).isEqualTo(struct(field("id", "long"), field("tags", arrayOf("string"))));
        assertThat(metadata.get("partition-columns")).isEqualTo(array("id"));
    }

    @Test
    void aManagedTableIsListedAsDuckDbNeedsIt() {
        StagedTable staged = schema.stage("orders")
                .withColumns(struct(
                        field("id", "long").put("nullable", false).set("metadata", object("comment", "The key")),
                        field("total", "decimal(10,3)"),
                        field("lines", arrayOf(struct(field("a", "integer")))),
                        field("tags", mapOf("string", "short")),
                        field("day", "date")));
        staged.request().set("partition-columns", array("day"));
        staged.create();

        JsonNode table = ok(schema.listTables()).at("/tables/0");

        assertThat(table.get("table_id").asText()).isEqualTo(staged.id());
        assertThat(table.get("table_type").asText()).isEqualTo("MANAGED");
        assertThat(table.at("/properties/delta.feature.catalogManaged").asText())
                .isEqualTo("supported");
        JsonNode columns = table.get("columns");
        assertThat(columns.findValuesAsText("type_text"))
                .containsExactly("bigint", "decimal(10,3)", "array<struct<a:int>>", "map<string,smallint>", "date");
        assertThat(columns.findValuesAsText("type_name")).containsExactly("LONG", "DECIMAL", "ARRAY", "MAP", "DATE");
        assertThat(columns.findValuesAsText("position")).containsExactly("0", "1", "2", "3", "4");
        assertThat(columns.findValuesAsText("type_precision")).containsExactly("0", "10", "0", "0", "0");
        assertThat(columns.findValuesAsText("type_scale")).containsExactly("0", "3", "0", "0", "0");
        assertThat(columns.at("/0/nullable").asBoolean(true)).isFalse();
        assertThat(columns.at("/0/comment").asText()).isEqualTo("The key");
        assertThat(columns.at("/2/type_json").asText()).contains("\"elementType\"", "\"containsNull\"");
        assertThat(columns)
                .map(column -> column.path("partition_index").asInt(-1))
                .containsExactly(-1, -1, -1, -1, 0);
    }

    @Test
    void bothDialectsShareOneSetOfNames() {
        ManagedTable table = schema.managedTable("orders");
        assertRefused(schema.createClassic(schema.classicRequest("ORDERS", "CSV")), 409, "TABLE_ALREADY_EXISTS");

        ok(api.classic().delete("/tables/" + table.fullName()));

        table.exists().then().statusCode(404);
    }

    @Test
    void aBadCreateNamesItsField() {
        for (String name : List.of(
                "catalog_name", "schema_name", "name", "table_type", "data_source_format", "storage_location")) {
            assertInvalid(schema.createClassic(schema.classicRequest("t", "CSV").without(name)), name);
        }
        assertInvalid(schema.createClassic(schema.classicRequest("t", "XLSX")), "data_source_format");
        ObjectNode garbled = schema.classicRequest("t", "DELTA");
        String halfAPair = "{\"name\":\"id\",\"type\":\"long\",\"metadata\":{\"comment\":\"\\ud800\"}}";
        for (String typeJson : List.of("{not json", "", "{}", "null", "[]", halfAPair)) {
            garbled.withObject("/columns/0").put("type_json", typeJson);
            assertInvalid(schema.createClassic(garbled), "type_json");
        }
        assertRefused(
                schema.createClassic(schema.classicRequest("t", "CSV").put("schema_name", "nowhere")),
                404,
                "SCHEMA_NOT_FOUND");

        assertThat(ok(schema.listTables()).get("tables")).isEmpty();
    }
}
