package dev.sluice.log.publish;

import static dev.sluice.recovery.Recoveries.assertAhead;
import static dev.sluice.recovery.Recoveries.displace;
import static dev.sluice.recovery.Recoveries.unpublish;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.Updates.backfilled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.retention.Retention;
import dev.sluice.testing.Api;
import dev.sluice.testing.Json;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.PausedPublishing;
import dev.sluice.testing.Proposal;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where the published log settles what a request claims. */
@QuarkusTest
class PublishedLogTest {
    @Inject
    Retention retention;

    private ManagedTable table;

    @BeforeEach
    void createTable() {
        table = Api.local().newSchema().managedTable("t");
    }

    @Test
    void aReportCountsOnlyUpToTheFirstVersionThatIsNotPublished() throws IOException {
        Proposal first = table.commit();
        Proposal second = table.commit();
        Proposal third = table.commit();
        unpublish(table, List.of(first, second, third));
        first.publish();
        third.publish();
        PausedPublishing publishing = PausedPublishing.of(table);

        assertThat(unpublished(table.update(backfilled(3)))).containsExactlyInAnyOrder("2", "3");

        // The same actions in other bytes.
        Files.writeString(
                table.log().published(2), Files.readString(second.file()).replace("\n", "\r\n"));
        assertThat(unpublished(table.update(backfilled(3)))).isEmpty();
        publishing.resume();
    }

    @Test
    void aReportOfARivalsFileOfTheSameSizeIsRefused() throws IOException {
        Proposal rival = table.propose();
        Proposal ratified = table.commit();
        displace(rival, List.of(ratified));
        assertThat(rival.file()).hasSize(Files.size(ratified.file()));

        assertAhead(table.update(backfilled(1)));

        assertThat(unpublished(table.load())).containsExactly("1");
        assertAhead(table.propose().send());
    }

    @Test
    void filesThatDifferOnlyFarFromTheirStartAreToldApart() throws IOException {
        Proposal commit = table.propose(Json.object("userMetadata", "x".repeat(20_000) + "mine"), List.of());
        ok(commit.send());
        unpublish(table, List.of(commit));
        Files.writeString(
                table.log().published(1), Files.readString(commit.file()).replace("mine", "ours"));

        assertAhead(table.update(backfilled(1)));
    }

    @Test
    void aPrematureReportLosesNothing() {
        Proposal first = table.commit();
        Response reply = table.update(backfilled(1));

        assertThat(unpublished(reply).contains("1") || Files.exists(table.log().published(1)))
                .isTrue();
        table.awaitPublished();
        assertThat(table.log().published(1)).hasSameBinaryContentAs(first.file());
    }

    @Test
    void storageSettlesAResendWhoseRecordIsPruned() throws IOException {
        Proposal loser = table.propose();
        Proposal winner = table.commit().publish();
        ok(table.update(backfilled(1)));
        assertThat(retention.pruneCommits(Long.MAX_VALUE, Integer.MAX_VALUE)).isPositive();

        ok(winner.send());
        assertRefused(loser.send(), 409, "CommitVersionConflictException");
        Files.delete(winner.file());
        assertRefused(winner.send(), 500, "CommitStateUnknownException");
    }

    private static List<String> unpublished(Response reply) {
        return ok(reply).get("commits").findValuesAsText("version");
    }
}
