package dev.sluice.rest;

import static dev.sluice.testing.Columns.arrayOf;
import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Json;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Managed tables whose version 0 the server writes. */
@QuarkusTest
class ServerMadeTablesTest extends InNewSchema {
    private final ObjectNode request = object(
            "name", "orders",
            "columns", struct(field("id", "long"), field("tags", arrayOf("string")), field("day", "date")),
            "partition-columns", array("day"),
            "comment", "One row for each order",
            "properties", object("team", "sales"));

    @Test
    void theLogAndTheCatalogHoldWhatWasAsked() throws IOException {
        JsonNode created = ok(create());

        JsonNode table = schema.table("orders").metadata();
        assertThat(table.get("table-uuid")).isEqualTo(created.get("table-id"));
        assertThat(table.get("table-type").asText()).isEqualTo("MANAGED");
        assertThat(table.get("columns")).isEqualTo(request.get("columns"));
        assertThat(table.get("partition-columns")).isEqualTo(array("day"));
        assertThat(table.at("/properties/team").asText()).isEqualTo("sales");
        assertThat(classicTable().get("comment")).isEqualTo(request.get("comment"));
        assertThat(Files.readString(Path.of(URI.create(created.get("location").asText()))
                        .resolve("_delta_log/" + "0".repeat(20) + ".json")))
                .contains("\"description\":\"One row for each order\"", "catalogManaged");
        assertRefused(create(), 409, "AlreadyExistsException", "orders");
    }

    @ParameterizedTest
    @CsvSource({
        "standard, delta.enableDeletionVectors, true",
        "portable, delta.enableDeletionVectors, false",
        "iceberg, delta.enableIcebergCompatV3, true"
    })
    void itMeetsTheProfileOfItsSchema(String profile, String property, String value) {
        ok(api.classic()
                .body(object("properties", object("sluice.table-profile", profile)))
                .patch("/schemas/" + schema.fullName()));

        ok(create());

        assertThat(schema.table("orders").property(property)).isEqualTo(value);
    }

    @Test
    void columnsBringTheFeaturesThatTheyNeed() {
        ObjectNode copied = field("unit price", "varchar(8)");
        copied.withObjectProperty("metadata")
                .put("delta.columnMapping.physicalName", "col-of-another")
                .put("delta.columnMapping.id", 7);
        request.set("columns", struct(copied, field("day", "timestamp_ntz")));

        ok(create());

        TestTable table = schema.table("orders");
        assertThat(table.property("delta.feature.timestampNtz")).isEqualTo("supported");
        assertThat(table.property("delta.columnMapping.mode")).isEqualTo("name");
        JsonNode metadata = table.metadata().at("/columns/fields/0/metadata");
        assertThat(metadata.get("__CHAR_VARCHAR_TYPE_STRING").asText()).isEqualTo("varchar(8)");
        assertThat(metadata.get("delta.columnMapping.physicalName").asText())
                .startsWith("col-")
                .isNotEqualTo("col-of-another");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"partition_columns": ["day"]}                                       | partition_columns
            {"partition-columns": ["month"]}                                     | month
            {"partition-columns": ["tags"]}                                      | tags
            {"partition-columns": ["id", "tags", "day"]}                         | must not be a partition column
            {"columns": {"type": "struct", "fields": []}, "partition-columns": []} | at least one column
            {"properties": {"delta.enableInCommitTimestamps": "false"}}          | delta.enableInCommitTimestamps
            {"properties": {"delta.checkpointInterval": "often"}}                | often
            {"properties": {"delta.appendOnly": "maybe"}}                        | maybe
            {"properties": {"delta.feature.teleporting": "supported"}}           | teleporting
            {"properties": {"delta.universalFormat.enabledFormats": "iceberg"}}  | UniForm
            {"properties": {"sluice.maintenance": "on"}}                         | auto or off
            """)
    void aBadRequestNamesItsCause(String change, String mention) {
        request.setAll((ObjectNode) Json.parse(change));

        assertInvalid(create(), mention);

        schema.table("orders").exists().then().statusCode(404);
    }

    @Test
    void columnsThatSparkCouldNotWriteAreRefused() {
        request.set("columns", struct(field("day", "date"), field("hollow", struct())));
        assertInvalid(create(), "at least one field");

        request.set("columns", struct(field("day", "date"), field("_change_type", "string")));
        request.set("properties", object("delta.enableChangeDataFeed", "true"));
        assertInvalid(create(), "_change_type");
    }

    @Test
    void aClassicCreateWithoutALocationDoesTheSame() {
        ObjectNode classic = schema.classicRequest("orders", "DELTA")
                .put("table_type", "MANAGED")
                .without("storage_location");
        classic.set(
                "columns",
                array(
                        object("name", "id", "type_text", "bigint"),
                        object("name", "day", "type_text", "date", "partition_index", 0)));

        JsonNode created = ok(schema.createClassic(classic));

        assertThat(created).isEqualTo(classicTable());
        assertThat(created.at("/properties/delta.feature.catalogManaged").asText())
                .isEqualTo("supported");
        assertThat(schema.table("orders").metadata().get("partition-columns")).isEqualTo(array("day"));
    }

    private Response create() {
        return api.sluice().body(request).post(schema.path() + "/tables");
    }

    private JsonNode classicTable() {
        return ok(api.classic().get("/tables/" + schema.fullName() + ".orders"));
    }
}
