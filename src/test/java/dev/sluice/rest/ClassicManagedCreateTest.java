package dev.sluice.rest;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Json.parse;
import static dev.sluice.testing.LogActions.commitInfo;
import static dev.sluice.testing.LogActions.metaData;
import static dev.sluice.testing.LogActions.protocol;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Json;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ClassicManagedCreateTest extends InNewSchema {
    private static final List<String> READER_FEATURES =
            List.of("catalogManaged", "deletionVectors", "v2Checkpoint", "vacuumProtocolCheck");
    private static final List<String> WRITER_FEATURES = Stream.concat(
                    READER_FEATURES.stream(), Stream.of("inCommitTimestamp", "domainMetadata", "clustering"))
            .toList();
    private static final long TIMESTAMP = 1_767_225_600_000L;

    private JsonNode staged;
    private ObjectNode request;
    private ObjectNode configuration;

    /** Stages a table and writes its version 0, and makes the create that Spark would send for it. */
    @BeforeEach
    void stage() throws IOException {
        staged = ok(stageRequest(schema.name(), "orders"));
        String location = staged.get("staging_location").asText();
        ObjectNode properties = object("io.unitycatalog.tableId", staged.get("id"))
                .put("delta.checkpointPolicy", "v2")
                .put("delta.enableDeletionVectors", "true")
                .put("delta.enableInCommitTimestamps", "true");
        configuration = properties.deepCopy();
        writeVersionZero(READER_FEATURES, WRITER_FEATURES, field("id", "long"));

        WRITER_FEATURES.forEach(feature -> properties.put("delta.feature." + feature, "supported"));
        properties
                .put("delta.minReaderVersion", "3")
                .put("delta.minWriterVersion", "7")
                .put("delta.lastUpdateVersion", "0")
                .put("delta.lastCommitTimestamp", Long.toString(TIMESTAMP));
        request = schema.classicRequest("orders", "DELTA")
                .put("table_type", "MANAGED")
                .put("storage_location", location.replace("file:///", "file:/"));
        request.set("properties", properties);
    }

    @Test
    void theTableIsTheSameInDeltaV1() {
        String path = "/tables/" + schema.fullName()
                + ".orders?read_streaming_table_as_managed=true&read_materialized_view_as_managed=false";
        assertRefused(api.classic().get(path), 404, "TABLE_NOT_FOUND");

        JsonNode created = ok(create());

        assertThat(created.get("table_id")).isEqualTo(staged.get("id"));
        assertThat(created.get("storage_location")).isEqualTo(staged.get("staging_location"));
        assertThat(created.get("properties")).isEqualTo(request.get("properties"));
        assertThat(ok(api.classic().get(path))).isEqualTo(created);
        assertThat(ok(create())).as("a resend").isEqualTo(created);
        JsonNode metadata = schema.table("orders").metadata();
        assertThat(metadata.get("table-type").asText()).isEqualTo("MANAGED");
        assertThat(metadata.get("columns")).isEqualTo(struct(field("id", "long")));
        assertThat(metadata.get("properties")).isEqualTo(request.get("properties"));
        assertThat(metadata.get("last-commit-timestamp-ms").asLong()).isEqualTo(TIMESTAMP);
    }

    @Test
    void sparksClusteringPropertyBecomesTheDomain() {
        request.withObjectProperty("properties").put("clusteringColumns", "[[\"id\"]]");

        ok(create());

        assertThat(schema.table("orders").property("delta.clusteringColumns")).isEqualTo("[[\"id\"]]");
        assertThat(schema.table("orders").property("clusteringColumns")).isNull();
    }

    @Test
    void aVarcharColumnKeepsItsLength() throws IOException {
        ObjectNode field =
                field("id", "varchar(5)").set("metadata", object("__CHAR_VARCHAR_TYPE_STRING", "varchar(5)"));
        writeVersionZero(READER_FEATURES, WRITER_FEATURES, field.deepCopy().put("type", "string"));
        request.withObject("/columns/0")
                .put("type_text", "varchar(5)")
                .put("type_name", "STRING")
                .put("type_json", field.toString());

        JsonNode column = ok(create()).at("/columns/0");

        assertThat(column.get("type_text").asText()).isEqualTo("varchar(5)");
        assertThat(parse(column.get("type_json").asText())).isEqualTo(field);
    }

    @Test
    void oneRouteVendsBeforeAndAfterTheCreate() {
        ObjectNode ask = object("table_id", staged.get("id"), "operation", "READ_WRITE");
        JsonNode before = ok(api.classic().body(ask).post("/temporary-table-credentials"));
        ok(create());
        JsonNode after = ok(api.classic().body(ask).post("/temporary-table-credentials"));

        assertThat(List.of(before, after)).allSatisfy(credential -> {
            assertThat(credential.get("url")).isEqualTo(staged.get("staging_location"));
            assertThat(credential.get("expiration_time").asLong()).isGreaterThan(System.currentTimeMillis());
        });
        assertRefused(
                api.classic()
                        .body(ask.put("table_id", UUID.randomUUID().toString()))
                        .post("/temporary-table-credentials"),
                404,
                "TABLE_NOT_FOUND");
        assertInvalid(
                api.classic()
                        .body(ask.put("operation", "UNKNOWN_TABLE_OPERATION"))
                        .post("/temporary-table-credentials"),
                "operation");
    }

    @Test
    void badCreatesSayWhatIsWrong() {
        assertInvalid(schema.createClassic(request.deepCopy().put("data_source_format", "CSV")), "DELTA");
        // Without a location the server stages a table of its own, which cannot have the id of the client's.
        assertInvalid(schema.createClassic(request.deepCopy().without("storage_location")), "io.unitycatalog.tableId");
        assertRefused(
                schema.createClassic(request.deepCopy().put("storage_location", TestSchema.unusedLocation())),
                404,
                "TABLE_NOT_FOUND",
                "staging");
        request.withObjectProperty("properties").remove("delta.feature.catalogManaged");
        assertInvalid(create(), "catalogManaged");
        request.withObjectProperty("properties").put("delta.minReaderVersion", "three");
        assertInvalid(create(), "delta.minReaderVersion");
        schema.table("orders").exists().then().statusCode(404);

        schema.externalTable("taken");
        assertRefused(stageRequest(schema.name(), "TAKEN"), 409, "TABLE_ALREADY_EXISTS");
        assertRefused(stageRequest("nowhere", "orders"), 404, "SCHEMA_NOT_FOUND");
    }

    @Test
    void theThreeFeaturesThatSafetyNeedsAreEnough() throws IOException {
        List<String> reader = List.of("catalogManaged", "vacuumProtocolCheck");
        List<String> writer = List.of("catalogManaged", "vacuumProtocolCheck", "inCommitTimestamp");
        configuration.remove(List.of("delta.checkpointPolicy", "delta.enableDeletionVectors"));
        ObjectNode properties = request.putObject("properties").setAll(configuration);
        writer.forEach(feature -> properties.put("delta.feature." + feature, "supported"));

        writeVersionZero(reader, reader, field("id", "long"));
        assertInvalid(create(), "inCommitTimestamp");
        writeVersionZero(reader, writer, field("id", "long"));
        ok(create());

        TestTable table = schema.table("orders");
        assertThat(table.property("delta.feature.deletionVectors")).isNull();
        LocalLog log = new LocalLog(table.location());
        JsonNode wider = metaData(struct(field("id", "long"), field("note", "string")), configuration);
        ok(table.update(Updates.addCommit(log.stage(1, TIMESTAMP + 1, object(), List.of(wider)))));
        assertThat(table.metadata().at("/columns/fields")).hasSize(2);
        assertInvalid(
                table.update(
                        Updates.addCommit(log.stage(2, TIMESTAMP + 2, object(), List.of(protocol(reader, reader))))),
                "inCommitTimestamp");
    }

    @Test
    void theTableIdAloneLeavesTheRestToVersionZero() {
        request.set("properties", object());
        assertInvalid(create(), "io.unitycatalog.tableId");

        request.set("properties", object("io.unitycatalog.tableId", staged.get("id")));
        request.set("columns", Json.array());
        JsonNode created = ok(create());

        assertThat(created.at("/columns/0/name").asText()).isEqualTo("id");
        assertThat(created.at("/properties/delta.feature.v2Checkpoint").asText())
                .isEqualTo("supported");
        assertThat(created.at("/properties/delta.lastCommitTimestamp").asLong()).isEqualTo(TIMESTAMP);
        assertThat(ok(create())).as("a resend").isEqualTo(created);
    }

    private void writeVersionZero(List<String> readerFeatures, List<String> writerFeatures, JsonNode column)
            throws IOException {
        new LocalLog(staged.get("staging_location").asText())
                .write(
                        0,
                        commitInfo(TIMESTAMP, object()),
                        protocol(readerFeatures, writerFeatures),
                        metaData(struct(column), configuration));
    }

    private Response stageRequest(String schemaName, String name) {
        return api.classic()
                .body(object("catalog_name", schema.catalog(), "schema_name", schemaName, "name", name))
                .post("/staging-tables");
    }

    private Response create() {
        return schema.createClassic(request);
    }
}
