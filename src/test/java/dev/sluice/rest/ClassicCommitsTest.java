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
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.PausedPublishing;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ClassicCommitsTest extends InNewSchema {
    private static final String COMMITS = "/delta/preview/commits";

    private ManagedTable table;
    private PausedPublishing publishing;

    @BeforeEach
    void createTable() {
        table = schema.stage("orders")
                .withWriterFeatures("domainMetadata", "clustering", "rowTracking")
                .withProperty("team", "web")
                .create();
        publishing = PausedPublishing.of(table);
    }

    @AfterEach
    void resumePublishing() {
        publishing.resume();
    }

    @Test
    void bothDialectsShareOneLog() {
        assertThat(commits(target().put("start_version", 0)))
                .isEqualTo(object("commits", array(), "latest_table_version", 0));
        Proposal first = commit(table.propose());
        Proposal second = table.commit();

        assertThat(ok(table.load()).get("commits").findValuesAsText("file-name"))
                .containsExactly(second.fileName(), first.fileName());
        assertThat(commits(target().put("start_version", 0)).get("commits").toString())
                .isEqualTo(
                        array(request(first).get("commit_info"), request(second).get("commit_info"))
                                .toString());
        JsonNode upToOne = commits(target().put("start_version", 0).put("end_version", 1));
        assertThat(upToOne.findValuesAsText("version")).containsExactly("1");
        assertThat(upToOne.get("latest_table_version").asLong()).isEqualTo(2);
        assertThat(ok(api.classic()
                                .queryParams("table_id", table.id(), "table_uri", table.location(), "start_version", 2)
                                .get(COMMITS))
                        .findValuesAsText("version"))
                .containsExactly("2");
    }

    @Test
    void publishingIsReportedAloneOrWithTheNextCommit() {
        commit(table.propose()).publish();
        Proposal second = table.propose();
        ok(send(request(second).put("latest_backfilled_version", 1)));
        assertThat(commits(target()).findValuesAsText("version")).containsExactly("2");

        second.publish();
        ok(send(target().put("latest_backfilled_version", 2)));
        assertThat(commits(target())).isEqualTo(object("commits", array(), "latest_table_version", 2));
    }

    @Test
    void theLogsMetadataReachesTheCatalogThoughTheClientSendsNoSchema() {
        ObjectNode columns = struct(
                field("id", "long"),
                field("region", "string"),
                field("prices", mapOf("string", arrayOf("decimal(9,2)"))));
        Proposal change = table.propose(
                setColumns(columns),
                setPartitionColumns("region"),
                setComment("Wider"),
                setProperties("tier", "gold"),
                removeProperties("team"),
                setProtocol(table.protocolWith("changeDataFeed")));
        // All that Spark says of an ALTER TABLE.
        ObjectNode request = request(change);
        request.set(
                "metadata", object("description", "Wider", "properties", object("properties", object("tier", "gold"))));

        ok(send(request));

        JsonNode metadata = table.metadata();
        assertThat(metadata.get("columns")).isEqualTo(columns);
        assertThat(metadata.get("partition-columns")).isEqualTo(array("region"));
        assertThat(metadata.get("comment").asText()).isEqualTo("Wider");
        assertThat(metadata.get("last-commit-version").asLong()).isEqualTo(1);
        assertThat(table.property("tier")).isEqualTo("gold");
        assertThat(table.property("team")).isNull();
        assertThat(table.property("delta.feature.changeDataFeed")).isEqualTo("supported");
        assertThat(table.property("delta.feature.catalogManaged")).isEqualTo("supported");
        JsonNode classic = ok(api.classic().get("/tables/" + table.fullName()));
        assertThat(classic.at("/columns/2/type_text").asText()).isEqualTo("map<string,array<decimal(9,2)>>");
        assertThat(classic.at("/columns/1/partition_index").asInt(-1)).isZero();
        assertThat(classic.get("properties")).isEqualTo(metadata.get("properties"));
    }

    @Test
    void domainsFollowTheLogAndADataCommitLeavesTheEtag() {
        String etag = table.etag();
        commit(table.propose(setDomain("delta.rowTracking", object("rowIdHighWaterMark", 41))));
        assertThat(table.property("delta.rowTracking.rowIdHighWaterMark")).isEqualTo("41");
        assertThat(table.etag()).isEqualTo(etag);

        commit(table.propose(setDomain("delta.clustering", object("clusteringColumns", array(array("id"))))));
        assertThat(table.property("delta.clusteringColumns")).isEqualTo("[[\"id\"]]");
        commit(table.propose(removeDomains("delta.clustering")));
        assertThat(table.property("delta.clusteringColumns")).isNull();
    }

    @Test
    void aCommitFileThatBreaksTheManagedContractIsRefused() {
        assertInvalid(
                send(request(table.propose(removeProperties("io.unitycatalog.tableId")))), "io.unitycatalog.tableId");
        assertInvalid(send(request(table.propose(setColumns(struct(field("id", "quaternion")))))), "quaternion");
        assertThat(table.latestVersion()).isZero();
    }

    @Test
    void aRetryOfOneTransactionUnderANewNameSucceedsAndARivalLoses() {
        ObjectNode transaction = object("txnId", "the same");
        Proposal first = table.propose(transaction, List.of());
        Proposal retry = table.propose(transaction, List.of());
        Proposal rival = table.propose();
        Proposal vanished = table.propose(transaction, List.of());
        assertThat(vanished.file().toFile().delete()).isTrue();
        ok(send(request(first)));

        ok(send(request(first)));
        ok(send(request(retry)));
        assertRefused(send(request(rival).put("latest_backfilled_version", 1)), 409, "ALREADY_EXISTS", "Version 1");
        assertRefused(send(request(vanished)), 409, "ALREADY_EXISTS");
        assertThat(commits(target()).findValuesAsText("file_name")).containsExactly(first.fileName());

        first.publish();
        ok(send(target().put("latest_backfilled_version", 1)));
        ok(send(request(retry)));
        assertRefused(send(request(rival)), 409, "ALREADY_EXISTS");
        assertThat(table.latestVersion()).isEqualTo(1);
    }

    @Test
    void theUniformPointerShowsInDeltaV1() {
        ObjectNode request = request(table.propose(setProperties("delta.universalFormat.enabledFormats", "iceberg")));
        ObjectNode iceberg = request.putObject("uniform")
                .putObject("iceberg")
                .put("metadata_location", table.location() + "/metadata/v1.json")
                .put("converted_delta_version", 1)
                .put("converted_delta_timestamp", "yesterday");
        assertInvalid(send(request), "converted_delta_timestamp");

        iceberg.put("converted_delta_timestamp", "2026-01-01T00:00:00.123456Z");
        ok(send(request));

        assertThat(ok(table.load())
                        .at("/uniform/iceberg/converted-delta-timestamp")
                        .asLong())
                .isEqualTo(1_767_225_600_123L);
    }

    @Test
    void badRequestsChangeNothing() {
        Proposal missing = table.propose();
        assertThat(missing.file().toFile().delete()).isTrue();
        TestTable external = schema.externalTable("outside");

        assertInvalid(send(request(missing)), missing.fileName());
        assertInvalid(send(request(table.proposeVersion(2))), "gap");
        assertInvalid(send(target()), "commit_info");
        assertInvalid(
                send(target().put("latest_backfilled_version", 0).set("metadata", object())),
                "metadata",
                "commit_info");
        assertInvalid(send(target().put("latest_backfilled_version", 1)), "published");
        assertInvalid(send(request(table.propose()).put("table_uri", "/elsewhere")), "table_uri");
        assertInvalid(
                send(request(table.propose()).put("table_id", external.id()).put("table_uri", external.location())),
                "not managed");
        assertRefused(
                send(request(table.propose()).put("table_id", UUID.randomUUID().toString())), 404, "TABLE_NOT_FOUND");
        assertInvalid(
                api.classic()
                        .body(target().put("start_version", 2).put("end_version", 1))
                        .get(COMMITS),
                "end_version");
        assertInvalid(api.classic().get(COMMITS), "table_id");
        assertThat(table.latestVersion()).isZero();
    }

    /** Delta v1's resend of the same commit succeeds too, and tells the fixture of it. */
    private Proposal commit(Proposal proposal) {
        assertThat(ok(send(request(proposal)))).isEmpty();
        assertThat(table.latestVersion()).isEqualTo(proposal.version());
        ok(proposal.send());
        return proposal;
    }

    /** With Spark's single slash and DuckDB's trailing one. */
    private ObjectNode target() {
        return object("table_id", table.id(), "table_uri", table.location().replace("file:///", "file:/") + "/");
    }

    private ObjectNode request(Proposal proposal) {
        ObjectNode request = target();
        proposal.commit()
                .forEachEntry((key, value) ->
                        request.withObjectProperty("commit_info").set(key.replace('-', '_'), value));
        return request;
    }

    private Response send(JsonNode request) {
        return api.classic().body(request).post(COMMITS);
    }

    private JsonNode commits(JsonNode request) {
        return ok(api.classic().body(request).get(COMMITS));
    }
}
