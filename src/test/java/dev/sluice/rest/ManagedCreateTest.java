package dev.sluice.rest;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.TestSchema.externalRequest;
import static dev.sluice.testing.TestSchema.unusedLocation;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Columns;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ManagedCreateTest extends InNewSchema {
    @Test
    void stagingAdvertisesTheContract() {
        StagedTable staged = schema.stage("orders");
        JsonNode reply = staged.reply();

        assertThat(staged.location()).startsWith("file:///").endsWith("/tables/" + staged.id() + "/_table");
        assertThat(reply.at("/required-protocol/reader-features"))
                .map(JsonNode::asText)
                .contains("catalogManaged", "vacuumProtocolCheck");
        assertThat(reply.at("/required-protocol/writer-features"))
                .map(JsonNode::asText)
                .contains("catalogManaged", "vacuumProtocolCheck", "inCommitTimestamp");
        assertThat(reply.at("/required-properties/io.unitycatalog.tableId").asText())
                .isEqualTo(staged.id());
        assertThat(reply.at("/storage-credentials/0/prefix").asText()).isEqualTo(staged.location() + "/");
        assertThat(reply.at("/storage-credentials/0/operation").asText()).isEqualTo("READ_WRITE");
    }

    @Test
    void aStagingTableIsNoTableAndHoldsNoName() {
        StagedTable first = schema.stage("orders");
        StagedTable second = schema.stage("orders");
        assertRefused(schema.table("orders").load(), 404, "NoSuchTableException");

        second.create();

        assertRefused(first.tryCreate(), 409, "AlreadyExistsException", "orders");
        assertRefused(schema.stageRequest("ORDERS"), 409, "AlreadyExistsException");
        assertThat(schema.table("orders").id()).isEqualTo(second.id());
    }

    @Test
    void aCreateThatLostItsNameCanTakeAnother() {
        StagedTable staged = schema.stage("orders");
        schema.externalTable("orders");
        assertRefused(staged.tryCreate(), 409, "AlreadyExistsException");

        ok(schema.create(staged.request().put("name", "orders_2")));

        assertThat(schema.table("orders_2").id()).isEqualTo(staged.id());
    }

    @Test
    void aNewTableIsAtVersionZero() {
        StagedTable staged = schema.stage("orders").withProperty("team", "sales");
        staged.request().set("partition-columns", array("region"));

        JsonNode created = ok(staged.tryCreate());

        assertThat(created).isEqualTo(ok(schema.table("orders").load()));
        assertThat(created.get("latest-table-version").asLong()).isZero();
        assertThat(created.get("commits")).isEqualTo(array());
        assertThat(created.get("allowed-maintenance-operations"))
                .map(JsonNode::asText)
                .containsExactlyInAnyOrder("DATA_REORGANIZATION", "DATA_CLEANUP", "METADATA_CLEANUP");
        JsonNode metadata = created.get("metadata");
        JsonNode timestamp = staged.request().get("last-commit-timestamp-ms");
        assertThat(metadata.get("table-uuid").asText()).isEqualTo(staged.id());
        assertThat(metadata.get("location").asText()).isEqualTo(staged.location());
        assertThat(metadata.get("columns")).isEqualTo(Columns.standard());
        assertThat(metadata.get("partition-columns")).isEqualTo(array("region"));
        assertThat(metadata.get("last-commit-version").asLong()).isZero();
        assertThat(metadata.get("last-commit-timestamp-ms")).isEqualTo(timestamp);
        assertThat(metadata.get("properties").properties())
                .containsAll(object(
                                "team", "sales",
                                "io.unitycatalog.tableId", staged.id(),
                                "delta.feature.catalogManaged", "supported",
                                "delta.minReaderVersion", "3",
                                "delta.minWriterVersion", "7",
                                "delta.lastUpdateVersion", "0",
                                "delta.lastCommitTimestamp", timestamp.asText())
                        .properties());
    }

    @Test
    void aResentCreateAnswersWithTheTableAsItNowIs() {
        StagedTable staged = schema.stage("orders");
        staged.create().commit();

        JsonNode resent = ok(schema.create(staged.request()));

        assertThat(resent.at("/metadata/table-uuid").asText()).isEqualTo(staged.id());
        assertThat(resent.get("latest-table-version").asLong()).isOne();
    }

    @Test
    void aSecondCreateThatAsksForAnotherTableIsNoResend() {
        StagedTable staged = schema.stage("orders");
        JsonNode created = ok(staged.tryCreate());

        ObjectNode otherProperties = staged.request().deepCopy();
        otherProperties.withObjectProperty("properties").put("team", "sales");
        for (JsonNode other : List.<JsonNode>of(
                staged.request().deepCopy().set("columns", Columns.struct(Columns.field("id", "string"))),
                staged.request().deepCopy().set("partition-columns", array("region")),
                staged.request().deepCopy().put("comment", "Another"),
                otherProperties)) {
            assertBreaksRule(schema.create(other), "differs from this request");
        }
        assertThat(ok(schema.table("orders").load())).isEqualTo(created);
    }

    @Test
    void aStagingTableMakesOneTableOnly() {
        StagedTable staged = schema.stage("orders");
        ManagedTable table = staged.create();

        assertBreaksRule(schema.create(staged.request().deepCopy().put("name", "twin")));
        table.delete().then().statusCode(204);
        assertThat(schema.create(staged.request()).statusCode()).isIn(400, 404);

        schema.table("twin").exists().then().statusCode(404);
        table.exists().then().statusCode(404);
    }

    @Test
    void aStagingTableStaysInItsSchema() {
        StagedTable staged = schema.stage("orders");
        staged.writeVersionZero();
        TestSchema other = api.newSchema(schema.catalog(), "other");

        assertThat(other.create(staged.request()).statusCode()).isIn(400, 404);

        other.table("orders").exists().then().statusCode(404);
        ok(schema.create(staged.request()));
    }

    @Test
    void theLocationMayBeSpelledAnotherWay() {
        StagedTable staged = schema.stage("orders");
        staged.request().put("location", staged.location().replace("file:///", "file:/") + "/");

        assertThat(ok(staged.tryCreate()).at("/metadata/location").asText()).isEqualTo(staged.location());
    }

    @Test
    void aLocationThatWasNeverStagedIsNotFound() {
        ObjectNode request = schema.stage("orders").request().put("location", unusedLocation());

        assertRefused(schema.create(request), 404, "NoSuchTableException");
    }

    @Test
    void theParentsMustExist() {
        for (TestSchema missing :
                List.of(new TestSchema(api, schema.catalog(), "nowhere"), new TestSchema(api, "nowhere", "sales"))) {
            assertRefused(missing.stageRequest("orders"), 404, "NoSuchSchemaException", "nowhere");
            assertRefused(missing.create(externalRequest("orders")), 404, "NoSuchSchemaException", "nowhere");
            assertRefused(missing.table("orders").load(), 404, "NoSuchSchemaException", "nowhere");
        }
    }
}
