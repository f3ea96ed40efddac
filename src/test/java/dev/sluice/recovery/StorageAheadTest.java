package dev.sluice.recovery;

import static dev.sluice.recovery.Recoveries.assertAhead;
import static dev.sluice.recovery.Recoveries.displace;
import static dev.sluice.recovery.Recoveries.recover;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.Updates.backfilled;
import static dev.sluice.testing.Updates.setColumns;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setPartitionColumns;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.Gate;
import dev.sluice.access.Target;
import dev.sluice.catalog.commit.PublishedLog;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.model.TableState;
import dev.sluice.tasks.Backlog;
import dev.sluice.testing.Api;
import dev.sluice.testing.Backup;
import dev.sluice.testing.Json;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Metrics;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.Race;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What writers meet when the database has been restored to version 1 of a table whose log is at 3. */
@QuarkusTest
class StorageAheadTest {
    private final Api api = Api.local();
    private ManagedTable table;
    private Proposal second;
    private Proposal third;

    @Inject
    StorageAhead ahead;

    @Inject
    Backlog backlog;

    @Inject
    Gate gate;

    @Inject
    PublishedLog publishedLog;

    @BeforeEach
    void restoreOlderDatabase() {
        table = api.newSchema().managedTable("t");
        table.commit().publish();
        ok(table.update(backfilled(1)));
        Backup backup = Backup.of(table.id());
        second = table.commit(setComment("Second")).publish();
        String etag = table.etag();
        third = table.propose().withEtag(etag);
        ok(third.send());
        third.publish();
        backup.restore();
    }

    @Test
    void aPublishedVersionIsNeverRatifiedAgain() {
        assertAhead(table.proposeVersion(2).send());

        assertThat(table.latestVersion()).isOne();
        assertThat(table.log().published(2)).hasSameBinaryContentAs(second.file());
        assertThat(isMarked()).isTrue();
    }

    @Test
    void norThroughTheClassicApi() {
        assertAhead(sendClassic(table.proposeVersion(2)));
        assertThat(table.latestVersion()).isOne();
    }

    @Test
    void aWriterThatRemembersTheLostVersionsHearsTheCause() {
        assertAhead(table.proposeVersion(4).send());
        assertAhead(table.update(backfilled(3)));
    }

    @Test
    void aChangeOfMetadataAloneIsRefusedToo() {
        assertAhead(table.update(setComment("New")));
        assertThat(table.metadata().has("comment")).isFalse();
    }

    @Test
    void aResendOfAPublishedCommitIsNeverRefused() throws IOException {
        assertUndecided(second.send());
        assertUndecided(third.send());
        assertUndecided(sendClassic(third));

        Path staged = second.file();
        byte[] content = Files.readAllBytes(staged);
        Files.delete(staged);
        assertUndecided(second.send());
        assertUndecided(sendClassic(second));
        Files.write(staged, content);

        recover(table);
        ok(second.send());
        ok(third.send());
        assertRefused(table.proposeVersion(3).send(), 409, "CommitVersionConflictException");
        assertThat(table.latestVersion()).isEqualTo(3);
    }

    @Test
    void norIsOneThatMakesSenseOnlyAfterALostCommit() {
        ManagedTable wider = api.newSchema().managedTable("t");
        Backup backup = Backup.of(wider.id());
        wider.commit(setColumns(RecoveryTest.widerColumns())).publish();
        Proposal partitioning = wider.commit(setPartitionColumns("day")).publish();
        backup.restore();

        assertUndecided(partitioning.send());
    }

    @Test
    void norIsTheSameTransactionUnderAnotherName() throws IOException {
        Proposal again = table.proposeVersion(2);
        Files.writeString(
                again.file(), Files.readString(again.file()).replace(transaction(again), transaction(second)));

        assertUndecided(sendClassic(again));
        recover(table);
        ok(sendClassic(again));
        assertThat(table.latestVersion()).isEqualTo(3);
    }

    @Test
    void norIsOneWhoseVersionTheDatabaseGaveToARival() throws IOException {
        ManagedTable split = api.newSchema().managedTable("t");
        Proposal published = split.propose();
        Proposal rival = split.commit();
        Proposal onTopOfRival = split.commit();
        displace(published, List.of(rival, onTopOfRival));

        assertUndecided(published.send());
        assertUndecided(rival.send());
        assertUndecided(onTopOfRival.send());
        assertAhead(split.propose().send());

        recover(split);
        ok(published.send());
        assertRefused(rival.send(), 409, "CommitVersionConflictException");
    }

    @Test
    void aLogWhoseEarlyFilesWereCleanedUpIsNoticed() throws IOException {
        for (int version = 0; version <= 2; version++) {
            Files.delete(table.log().published(version));
        }

        assertAhead(table.proposeVersion(2).send());
        assertThat(table.log().published(2)).doesNotExist();
    }

    @Test
    void theDatabaseItselfRefusesAServerThatDoesNotLook() {
        assertAhead(table.proposeVersion(2).send());

        for (String change : List.of("latest_version = 2", "published_version = 2", "details = '{}'")) {
            assertThatThrownBy(() -> Backup.execute("update tables set " + change + " where id = ?::uuid", table.id()))
                    .hasMessageContaining("ahead of this database");
        }
    }

    @Test
    void theTableCanStillBeReadRenamedDroppedAndRestored() {
        assertAhead(table.proposeVersion(2).send());

        assertThat(table.rename("old").statusCode()).isBetween(200, 204);
        ManagedTable renamed = table.named("old");
        assertThat(renamed.delete().statusCode()).isEqualTo(204);
        ok(api.sluice().post("/dropped-tables/" + table.id() + "/restore"));

        assertAhead(renamed.proposeVersion(2).send());
        assertThat(recover(renamed).get("to-version").asLong()).isEqualTo(3);
        renamed.commit();
    }

    @Test
    void aGaugeCountsTheTablesUntilTheyAreRecovered() {
        long others = backlog.tablesWithStorageAhead();
        assertAhead(table.proposeVersion(2).send());

        await().atMost(Duration.ofSeconds(30))
                .until(() -> Metrics.of(api.url()).sum("sluice_tables_storage_ahead") == others + 1);
        recover(table);
        assertThat(backlog.tablesWithStorageAhead()).isEqualTo(others);
    }

    @Test
    void aRivalThatPublishesAtOnceIsAnOrdinaryConflict() {
        ManagedTable busy = api.newSchema().managedTable("t");
        TableState stale = gate.admitSystem(
                        new DeltaAction.ReadTable(Target.TableId.active(UUID.fromString(busy.id()))))
                .orElseThrow()
                .table();
        Proposal loser = busy.propose();
        Proposal winner = busy.commit().publish();

        assertThat(publishedLog.requireNotAhead(stale, null))
                .as("the table must be read again")
                .isFalse();

        assertThat(ahead.isMarked(stale.id())).isFalse();
        assertRefused(loser.send(), 409, "CommitVersionConflictException");
        ok(winner.send());
    }

    @Test
    void racingWritersAndResendsAndRecoveriesNeverMarkASoundTable() {
        ManagedTable busy = api.newSchema().managedTable("t");
        for (int round = 0; round < 15; round++) {
            List<Proposal> rivals = List.of(busy.propose(), busy.propose());
            List<Integer> statuses = Race.run(5, runner -> {
                if (runner == 4) {
                    JsonNode reply = ok(Recoveries.send("table-id", busy.id()));
                    return reply.get("recovered").size() + reply.get("failed").size();
                }
                Proposal proposal = rivals.get(runner % 2);
                int status = proposal.send().statusCode();
                if (status == 200) {
                    proposal.publish();
                }
                return status;
            });
            assertThat(statuses).containsExactlyInAnyOrder(0, 200, 200, 409, 409);
        }
    }

    private static String transaction(Proposal proposal) throws IOException {
        return Json.parse(Files.readAllLines(proposal.file()).get(0))
                .at("/commitInfo/txnId")
                .asText();
    }

    private boolean isMarked() {
        return ahead.isMarked(UUID.fromString(table.id()));
    }

    private Response sendClassic(Proposal proposal) {
        JsonNode commit = proposal.commit();
        ObjectNode info = object("version", proposal.version(), "file_name", proposal.fileName());
        info.set("timestamp", commit.get("timestamp"));
        info.set("file_size", commit.get("file-size"));
        info.set("file_modification_timestamp", commit.get("file-modification-timestamp"));
        return api.classic()
                .body(object("table_id", table.id(), "table_uri", table.location(), "commit_info", info))
                .post("/delta/preview/commits");
    }

    private static void assertUndecided(Response reply) {
        assertThat(reply.statusCode()).as(reply.asString()).isEqualTo(503);
        assertThat(reply.asString()).contains("/api/sluice/v1/recover", "sending the same request again is safe");
    }
}
