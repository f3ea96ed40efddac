package dev.sluice.rest;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Json.parse;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Updates.assertEtag;
import static dev.sluice.testing.Updates.assertUuid;
import static dev.sluice.testing.Updates.removeDomains;
import static dev.sluice.testing.Updates.removeProperties;
import static dev.sluice.testing.Updates.setColumns;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setDomain;
import static dev.sluice.testing.Updates.setPartitionColumns;
import static dev.sluice.testing.Updates.setProperties;
import static dev.sluice.testing.Updates.setProtocol;
import static dev.sluice.testing.Updates.snapshotVersion;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The actions that change metadata. {@link CommitTest} has the two of the commit cycle. */
@QuarkusTest
class UpdateActionsTest extends InNewSchema {
    private ManagedTable table;

    @BeforeEach
    void createTable() {
        table = schema.stage("orders")
                .withWriterFeatures("domainMetadata", "clustering")
                .create();
    }

    @Test
    void propertiesMergeAndAreRemovedByKey() {
        table.commit(setProperties("a", "1", "b", "2", "c", "3"));
        table.commit(setProperties("a", "", "d", "'; drop table x; -- ✓"), removeProperties("b", "never.set"));

        assertThat(Stream.of("a", "b", "c", "d").map(table::property))
                .containsExactly("", null, "3", "'; drop table x; -- ✓");
    }

    @Test
    void theProtocolIsReplacedWhole() {
        ObjectNode original = table.protocolWith();

        table.commit(setProtocol(table.protocolWith("changeDataFeed")));
        assertThat(table.property("delta.feature.changeDataFeed")).isEqualTo("supported");

        table.commit(setProtocol(original));
        assertThat(table.property("delta.feature.changeDataFeed")).isNull();
    }

    @Test
    void columnsAndPartitionsChangeTogetherInAnyOrder() {
        ObjectNode columns = struct(field("id", "long"), field("Day", "date"));

        table.commit(setPartitionColumns("Day"), setColumns(columns));
        assertThat(table.metadata().get("columns")).isEqualTo(columns);
        assertThat(table.metadata().get("partition-columns")).isEqualTo(array("Day"));

        table.commit(setPartitionColumns());
        assertThat(table.metadata().get("partition-columns")).isEqualTo(array());
    }

    @Test
    void partitionColumnsMustBeColumns() {
        assertBreaksRule(table.propose(setPartitionColumns("day")).send(), "day");
        assertBreaksRule(table.propose(setPartitionColumns("region", "REGION")).send(), "region");

        table.commit(setPartitionColumns("REGION"));
        assertBreaksRule(table.propose(setColumns(struct(field("id", "long")))).send(), "region");
    }

    @Test
    void nullClearsTheComment() {
        ok(table.update(setComment("Every order")));
        assertThat(classicView().path("comment").asText()).isEqualTo("Every order");

        ok(table.update(setComment(null)));
        assertThat(classicView().has("comment")).isFalse();
    }

    @Test
    void clusteringShowsAsAPropertyUntilItIsRemoved() {
        JsonNode columns = array(array("id"), array("region"));

        table.commit(setDomain("delta.clustering", object("clusteringColumns", columns)));
        table.commit(setDomain("example.newer", object("anything", array(1, 2))));
        assertThat(parse(table.property("delta.clusteringColumns"))).isEqualTo(columns);

        table.commit(removeDomains("delta.clustering", "example.newer", "never.set"));
        assertThat(table.property("delta.clusteringColumns")).isNull();
    }

    @Test
    void knownDomainsMustHaveTheirShape() {
        assertInvalid(table.update(setDomain("delta.clustering", object("clusteringColumns", "id"))), "clustering");
        assertInvalid(table.update(setDomain("delta.rowTracking", object())), "rowIdHighWaterMark");
    }

    @Test
    void theSnapshotVersionIsForExternalTables() {
        TestTable external = schema.externalTable("external");

        JsonNode metadata =
                ok(external.update(snapshotVersion(7, 1_800_000_000_000L))).get("metadata");

        assertThat(metadata.get("last-commit-version").asLong()).isEqualTo(7);
        assertThat(metadata.get("last-commit-timestamp-ms").asLong()).isEqualTo(1_800_000_000_000L);
        assertThat(external.property("delta.lastUpdateVersion")).isEqualTo("7");
        assertInvalid(table.update(snapshotVersion(7, 1_800_000_000_000L)), "external");
    }

    @Test
    void oneBadActionStopsThemAll() {
        JsonNode before = ok(table.load());

        assertBreaksRule(table.propose(setProperties("a", "1"), setComment("New"), setPartitionColumns("day"))
                .send());

        assertThat(ok(table.load())).isEqualTo(before);
    }

    @Test
    void actionsMayNotRepeatOrContradictEachOther() {
        assertBreaksRule(table.update(), "updates");
        assertBreaksRule(table.update(setComment("a"), setComment(null)), "set-table-comment");
        assertBreaksRule(table.update(setProperties("team", "a"), removeProperties("team")), "team");
        assertBreaksRule(table.update(setDomain("example", object()), removeDomains("example")), "example");
    }

    @Test
    void theTableIdMustBeAssertedOnce() {
        assertBreaksRule(requiring(), "assert-table-uuid");
        assertBreaksRule(requiring(assertEtag(table.etag())), "assert-table-uuid");
        assertBreaksRule(requiring(assertUuid(table.id()), assertUuid(table.id())), "assert-table-uuid");
        assertInvalid(requiring(assertUuid("1-1-1-1-1")), "uuid");
    }

    @Test
    void anUnknownActionOrRequirementIsRefusedByName() {
        assertInvalid(table.update(object("action", "set-colour")), "set-colour");
        assertInvalid(requiring(assertUuid(table.id()), object("type", "assert-weather")), "assert-weather");
    }

    @ParameterizedTest
    @CsvSource({
        "add-commit, commit",
        "set-latest-backfilled-version, latest-published-version",
        "set-properties, updates",
        "remove-properties, removals",
        "set-protocol, protocol",
        "set-columns, columns",
        "set-partition-columns, partition-columns",
        "set-domain-metadata, updates",
        "remove-domain-metadata, domains",
        "update-metadata-snapshot-version, last-commit-"
    })
    void anActionWithoutItsFieldIsRefused(String action, String field) {
        assertInvalid(table.update(object("action", action)), field);
    }

    private Response requiring(Object... requirements) {
        return table.send(table.updateRequest(setComment("New")).set("requirements", array(requirements)));
    }

    private JsonNode classicView() {
        return ok(api.classic().get("/tables/" + table.fullName()));
    }
}
