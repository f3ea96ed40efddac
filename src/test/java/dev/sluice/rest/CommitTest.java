package dev.sluice.rest;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.Updates.addCommit;
import static dev.sluice.testing.Updates.assertUuid;
import static dev.sluice.testing.Updates.backfilled;
import static dev.sluice.testing.Updates.removeProperties;
import static dev.sluice.testing.Updates.setProperties;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.PausedPublishing;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CommitTest extends InNewSchema {
    private ManagedTable table;
    private PausedPublishing publishing;

    @BeforeEach
    void createTable() {
        table = schema.managedTable("orders");
        publishing = PausedPublishing.of(table);
    }

    @AfterEach
    void resumePublishing() {
        publishing.resume();
    }

    @Test
    void unpublishedCommitsAreListedNewestFirst() {
        Proposal first = table.commit();
        Proposal second = table.propose();

        JsonNode reply = ok(second.send());

        assertThat(reply.get("latest-table-version").asLong()).isEqualTo(2);
        assertThat(reply.get("commits").toString())
                .isEqualTo(array(second.commit(), first.commit()).toString());
        assertThat(ok(table.load())).isEqualTo(reply);
    }

    @Test
    void onlyAMetadataCommitMovesTheLastCommitVersion() {
        Proposal altering = table.commit(setProperties("team", "sales"));
        table.commit();

        assertThat(table.metadata().get("last-commit-version").asLong()).isOne();
        assertThat(table.metadata().get("last-commit-timestamp-ms"))
                .isEqualTo(altering.commit().get("timestamp"));
        assertThat(table.property("delta.lastUpdateVersion")).isEqualTo("1");
    }

    @Test
    void aTakenVersionIsAConflictAndAppliesNothing() {
        Proposal loser = table.propose(setProperties("team", "late"));
        table.commit();

        assertRefused(loser.send(), 409, "CommitVersionConflictException");
        assertThat(table.property("team")).isNull();
    }

    @Test
    void aSkippedVersionIsInvalid() {
        assertBreaksRule(table.proposeVersion(2).send(), "version");
        assertThat(table.latestVersion()).isZero();
    }

    @Test
    void aResendAppliesNothingEvenWithAStaleEtag() {
        Proposal first = table.propose(setProperties("team", "first")).withEtag(table.etag());
        ok(first.send());
        table.commit(setProperties("team", "second"));
        JsonNode before = table.metadata();

        JsonNode resent = ok(first.send());

        assertThat(resent.get("latest-table-version").asLong()).isEqualTo(2);
        assertThat(resent.get("metadata")).isEqualTo(before).isEqualTo(table.metadata());
    }

    @Test
    void aResendAndARivalAreToldApartAfterBackfill() {
        Proposal rival = table.propose();
        Proposal winner = table.commit().publish();
        ok(table.update(backfilled(1)));

        assertThat(ok(winner.send()).get("commits")).isEmpty();
        assertRefused(rival.send(), 409, "CommitVersionConflictException");
    }

    @Test
    void backfillTakesCommitsOffTheList() {
        table.commit().publish();

        JsonNode reply = ok(table.propose(backfilled(1)).send());

        assertThat(reply.get("commits").findValuesAsText("version")).containsExactly("2");
    }

    @Test
    void aStaleOrRepeatedBackfillChangesNothing() {
        table.commit().publish();
        table.commit().publish();
        JsonNode reported = ok(table.update(backfilled(2)));

        assertThat(reported.get("commits")).isEmpty();
        for (long stale : new long[] {2, 1, 0}) {
            assertThat(ok(table.update(backfilled(stale)))).isEqualTo(reported);
        }
    }

    @Test
    void aBackfillMustNameARatifiedVersion() {
        table.commit();

        assertBreaksRule(table.update(backfilled(2)));
        assertBreaksRule(table.update(backfilled(-1)));
    }

    @Test
    void aLoserThatReportsItsOwnVersionPublishedGetsAConflict() {
        table.commit().publish();

        assertRefused(table.proposeVersion(1, backfilled(1)).send(), 409, "CommitVersionConflictException");
    }

    @Test
    void theTableIdIsCheckedBeforeAResend() {
        Proposal accepted = table.commit();
        accepted.request()
                .set("requirements", array(assertUuid(UUID.randomUUID().toString())));

        assertRefused(accepted.send(), 409, "UpdateRequirementConflictException");
    }

    @Test
    void theVersionIsCheckedBeforeTheEtagAndThatBeforeTheResult() {
        table.commit();
        JsonNode ruinous = removeProperties("io.unitycatalog.tableId");

        assertRefused(table.proposeVersion(1, ruinous).withEtag("old").send(), 409, "CommitVersionConflictException");
        assertBreaksRule(table.proposeVersion(3, ruinous).withEtag("old").send(), "version");
        assertRefused(table.propose(ruinous).withEtag("old").send(), 409, "UpdateRequirementConflictException");
        assertBreaksRule(table.propose(ruinous).send(), "io.unitycatalog.tableId");
    }

    @Test
    void aCommitCannotLandOnALaterTableOfTheSameName() {
        Proposal stale = table.propose();
        table.delete().then().statusCode(204);
        assertRefused(stale.send(), 404, "NoSuchTableException");

        ManagedTable successor = schema.managedTable("orders");

        assertRefused(stale.send(), 409, "UpdateRequirementConflictException");
        assertThat(successor.latestVersion()).isZero();
    }

    @Test
    void eachFieldOfACommitIsRequiredAndPositive() {
        for (String name : List.of("version", "timestamp", "file-name", "file-size", "file-modification-timestamp")) {
            Proposal proposal = table.propose();
            proposal.commit().put(name, -1);
            assertInvalid(table.send(proposal.request()), name);
            proposal.commit().remove(name);
            assertInvalid(table.send(proposal.request()), name);
        }
        assertThat(table.latestVersion()).isZero();
    }

    @Test
    void theFileNameCannotLeaveTheStagingFolder() {
        Proposal proposal = table.propose();
        proposal.commit().put("file-name", "../" + proposal.fileName());

        assertInvalid(proposal.send(), "file");
    }

    @Test
    void anExternalTableTakesNoCommits() {
        TestTable external = schema.externalTable("external");

        assertInvalid(external.update(addCommit(table.propose().commit())), "managed");
        assertInvalid(external.update(backfilled(0)), "managed");
    }
}
