package dev.sluice.rest;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.Updates.backfilled;
import static dev.sluice.testing.Updates.removeDomains;
import static dev.sluice.testing.Updates.removeProperties;
import static dev.sluice.testing.Updates.setColumns;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setDomain;
import static dev.sluice.testing.Updates.setPartitionColumns;
import static dev.sluice.testing.Updates.setProperties;
import static dev.sluice.testing.Updates.setProtocol;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import io.quarkus.test.junit.QuarkusTest;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class EtagTest extends InNewSchema {
    private ManagedTable table;

    @BeforeEach
    void createTable() {
        table = schema.stage("orders")
                .withWriterFeatures("domainMetadata", "rowTracking", "clustering")
                .withProperty("team", "sales")
                .create();
    }

    @Test
    void ingestLeavesItAlone() {
        String etag = table.etag();

        Proposal data = table.propose().withEtag(etag);
        ok(data.send());
        data.publish();
        ok(table.update(backfilled(1)));
        table.commit(setDomain("delta.rowTracking", object("rowIdHighWaterMark", 41)));

        assertThat(table.etag()).isEqualTo(etag);
        assertThat(table.property("delta.rowTracking.rowIdHighWaterMark")).isEqualTo("41");
    }

    @Test
    void eachChangeOfMetadataMovesIt() {
        List<String> etags = new ArrayList<>(List.of(table.etag()));
        for (JsonNode change : List.of(
                setProperties("tier", "gold"),
                removeProperties("team"),
                setComment("Orders"),
                setColumns(struct(field("id", "long"), field("day", "date"))),
                setProtocol(table.protocolWith("appendOnly")),
                setDomain("delta.clustering", object("clusteringColumns", array(array("id")))),
                removeDomains("delta.clustering"),
                setPartitionColumns("day"))) {
            table.commit(change);
            etags.add(table.etag());
        }
        table.rename("renamed").then().statusCode(204);
        etags.add(table.named("renamed").etag());

        assertThat(etags).doesNotHaveDuplicates();
    }

    @Test
    void aStaleOneStopsTheWholeUpdate() {
        Proposal stale = table.propose(setProperties("tier", "gold")).withEtag(table.etag());
        ok(table.update(setComment("Changed meanwhile")));
        JsonNode before = ok(table.load());

        assertRefused(stale.send(), 409, "UpdateRequirementConflictException", "etag");
        assertThat(ok(table.load())).isEqualTo(before);
    }

    @Test
    void noTwoTablesShareOne() {
        assertThat(schema.managedTable("other").etag()).isNotEqualTo(table.etag());
    }
}
