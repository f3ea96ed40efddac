package dev.sluice.tasks;

import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.Updates.backfilled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.Gate;
import dev.sluice.access.Target;
import dev.sluice.log.LogPublisher;
import dev.sluice.model.TableState;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.Race;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PublishingTest {
    private final Api api = Api.local();

    @Inject
    Gate gate;

    @Inject
    LogPublisher publisher;

    @Test
    void aWriterThatNeverPublishesIsNeverBlocked() {
        ManagedTable table = api.newSchema().managedTable("t");
        List<Proposal> commits =
                IntStream.range(0, 250).mapToObj(count -> table.commit()).toList();

        table.awaitPublished();
        commits.forEach(
                commit -> assertThat(table.log().published(commit.version())).hasSameBinaryContentAs(commit.file()));
    }

    @Test
    void serverAndWriterMayPublishOneVersionAtOnce() {
        ManagedTable table = api.newSchema().managedTable("t");
        for (int round = 0; round < 20; round++) {
            Proposal commit = table.commit();
            TableState state = stateOf(table);
            Race.run(4, runner -> {
                if (runner % 2 == 0) {
                    commit.publish();
                } else {
                    publisher.publish(state, version -> {});
                }
                return runner;
            });
            assertThat(table.log().published(commit.version())).hasSameBinaryContentAs(commit.file());
        }
        table.awaitPublished();
        assertThat(table.log().published(0).getParent().toFile().list())
                .as("21 versions and the staging folder, and no draft")
                .hasSize(22);
    }

    @Test
    void aWrongPublishedFileIsReportedAndCapsTheBacklogUntilItIsRemoved() throws IOException {
        ManagedTable table = api.newSchema().managedTable("t");
        Path wrong = Files.writeString(table.log().published(1), "{}\n");
        Proposal first = table.commit();
        IntStream.range(1, 100).forEach(count -> table.commit());
        Proposal capped = table.propose();
        assertRefused(capped.send(), 429, "ResourceExhaustedException", "100 unpublished");

        JsonNode failure =
                await().until(() -> failures(table), tasks -> !tasks.isEmpty()).get(0);
        assertThat(failure.get("last-error").asText())
                .contains(wrong.getFileName().toString(), first.fileName());
        assertThat(wrong).hasContent("{}\n");

        Files.delete(wrong);
        ok(capped.send());
        assertThat(wrong).hasSameBinaryContentAs(first.file());
    }

    @Test
    void aRivalsFileOfTheSameSizeDoesNotPassForTheRatifiedOne() {
        ManagedTable table = api.newSchema().managedTable("t");
        Proposal loser = table.propose().publish();
        Proposal winner = table.commit();
        assertThat(loser.file().toFile().length())
                .isEqualTo(winner.file().toFile().length());

        assertThatThrownBy(() -> publishNow(table)).hasMessageContaining("is not the ratified commit");
        assertThat(ok(table.load()).get("commits").findValuesAsText("file-name"))
                .containsExactly(winner.fileName());
    }

    @Test
    void nobodyIsToldToDeleteTheOnlyCopyOfACommit() throws IOException {
        ManagedTable table = api.newSchema().managedTable("t");
        Path published = Files.writeString(table.log().published(1), "{}\n");
        Path staged = table.commit().file();
        String content = Files.readString(staged);
        Files.delete(staged);

        Files.writeString(published, content.replace("\n", "\r\n"));
        assertThatThrownBy(() -> publishNow(table)).hasMessageContaining("Put it back");

        Files.writeString(published, content);
        publishNow(table);
        assertThat(ok(table.update(backfilled(1))).get("commits")).isEmpty();
    }

    private void publishNow(ManagedTable table) {
        publisher.publish(stateOf(table), version -> {});
    }

    private TableState stateOf(ManagedTable table) {
        return gate.admitSystem(new DeltaAction.ReadTable(Target.TableId.active(UUID.fromString(table.id()))))
                .orElseThrow()
                .table();
    }

    private JsonNode failures(ManagedTable table) {
        return ok(api.sluice()
                        .queryParams("state", "RETRYING", "kind", "publish", "table-id", table.id())
                        .get("/tasks"))
                .get("tasks");
    }
}
