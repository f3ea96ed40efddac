package dev.sluice.rest;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.TestSchema.externalRequest;
import static dev.sluice.testing.TestSchema.unusedLocation;
import static dev.sluice.testing.Updates.assertEtag;
import static dev.sluice.testing.Updates.assertUuid;
import static dev.sluice.testing.Updates.setProperties;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.Race;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RacesTest extends InNewSchema {
    private static final int RUNNERS = 16;

    @Test
    void eachVersionHasOneWinner() {
        ManagedTable table = schema.managedTable("orders");
        for (int version = 1; version <= 10; version++) {
            List<Proposal> proposals = IntStream.range(0, RUNNERS)
                    .mapToObj(writer -> table.propose(setProperties("writer", "w" + writer)))
                    .toList();

            List<Response> replies =
                    Race.run(RUNNERS, writer -> proposals.get(writer).send());

            int winner = onlyWinner(replies, 409, "CommitVersionConflictException");
            assertThat(replies.get(winner).<String>path("commits[0].file-name"))
                    .isEqualTo(proposals.get(winner).fileName());
            assertThat(table.latestVersion()).isEqualTo(version);
            assertThat(table.property("writer")).isEqualTo("w" + winner);
        }
    }

    @Test
    void racingResendsAllSucceedAndCommitOnce() {
        ManagedTable table = schema.managedTable("orders");
        Proposal proposal = table.propose();

        List<JsonNode> replies = Race.run(RUNNERS, sender -> ok(proposal.send()));

        assertThat(replies)
                .map(reply -> reply.get("latest-table-version").asLong())
                .containsOnly(1L);
    }

    @Test
    void updatesThatDoNotConflictAreAllKept() {
        ManagedTable table = schema.managedTable("orders");
        Proposal commit = table.propose();

        Race.run(
                RUNNERS, writer -> ok(writer == 0 ? commit.send() : table.update(setProperties("w" + writer, "here"))));

        assertThat(table.latestVersion()).isOne();
        assertThat(IntStream.range(1, RUNNERS).mapToObj(writer -> table.property("w" + writer)))
                .containsOnly("here");
    }

    @Test
    void anEtagAdmitsOneUpdate() {
        ManagedTable table = schema.managedTable("orders");
        JsonNode requirements = array(assertUuid(table.id()), assertEtag(table.etag()));

        List<Response> replies = Race.run(
                RUNNERS,
                writer -> table.send(table.updateRequest(setProperties("writer", "w" + writer))
                        .set("requirements", requirements)));

        assertThat(table.property("writer"))
                .isEqualTo("w" + onlyWinner(replies, 409, "UpdateRequirementConflictException"));
    }

    @Test
    void oneCreateGetsTheName() {
        List<StagedTable> staged =
                Stream.generate(() -> schema.stage("orders")).limit(RUNNERS / 2).toList();

        List<Response> replies = Race.run(
                RUNNERS,
                runner -> runner < staged.size()
                        ? staged.get(runner).tryCreate()
                        : schema.create(externalRequest("ORDERS")));

        Response winner = replies.get(onlyWinner(replies, 409, "AlreadyExistsException"));
        assertThat(schema.table("orders").metadata()).isEqualTo(ok(winner).get("metadata"));
    }

    @Test
    void racingResendsOfACreateAllSucceed() {
        StagedTable staged = schema.stage("orders");
        staged.writeVersionZero();

        List<JsonNode> replies = Race.run(RUNNERS, sender -> ok(schema.create(staged.request())));

        assertThat(replies)
                .map(reply -> reply.at("/metadata/table-uuid").asText())
                .containsOnly(staged.id());
    }

    @Test
    void oneCreateGetsTheStagingTable() {
        StagedTable staged = schema.stage("orders");
        staged.writeVersionZero();

        onlyWinner(
                Race.run(
                        RUNNERS,
                        runner -> schema.create(staged.request().deepCopy().put("name", "t" + runner))),
                400,
                "InvalidParameterValueException");
    }

    @Test
    void oneCreateGetsTheLocation() {
        String root = unusedLocation();

        onlyWinner(
                Race.run(
                        RUNNERS,
                        depth ->
                                schema.create(externalRequest("t" + depth).put("location", root + "/d".repeat(depth)))),
                400,
                "InvalidParameterValueException");
    }

    @Test
    void oneRenameGetsTheName() {
        List<String> ids = IntStream.range(0, RUNNERS)
                .mapToObj(n -> schema.externalTable("t" + n).id())
                .toList();

        List<Response> replies = Race.run(RUNNERS, n -> schema.table("t" + n).rename("prize"));

        assertThat(schema.table("prize").id()).isEqualTo(ids.get(onlyWinner(replies, 409, "AlreadyExistsException")));
    }

    @Test
    void oneRenameGetsTheTable() {
        ManagedTable table = schema.managedTable("orders");

        int winner = onlyWinner(Race.run(RUNNERS, n -> table.rename("t" + n)), 404, "NoSuchTableException");

        assertThat(schema.table("t" + winner).id()).isEqualTo(table.id());
    }

    @Test
    void oneCreateGetsTheSchemaName() {
        JsonNode request = object("catalog_name", schema.catalog(), "name", "contested");

        onlyWinner(Race.run(RUNNERS, n -> api.classic().body(request).post("/schemas")), 409, "SCHEMA_ALREADY_EXISTS");
    }

    @Test
    void aSchemaIsNotDeletedFromUnderANewTable() {
        for (int round = 0; round < RUNNERS; round++) {
            TestSchema doomed = api.newSchema(schema.catalog(), "s" + round);

            List<Integer> statuses = Race.run(
                    2,
                    runner -> (runner == 0
                                    ? doomed.create(externalRequest("orders"))
                                    : api.classic().delete("/schemas/" + doomed.fullName()))
                            .statusCode());

            assertThat(statuses).isIn(List.of(200, 400), List.of(404, 200));
        }
    }

    /** Returns the number of the one runner that succeeded, having checked that all others got this refusal. */
    private static int onlyWinner(List<Response> replies, int status, String type) {
        List<Response> winners =
                replies.stream().filter(reply -> reply.statusCode() < 300).toList();
        assertThat(winners).hasSize(1);
        replies.stream().filter(reply -> !winners.contains(reply)).forEach(reply -> assertRefused(reply, status, type));
        return replies.indexOf(winners.get(0));
    }
}
