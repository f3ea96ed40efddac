package dev.sluice.log.publish;

import static dev.sluice.recovery.Recoveries.assertAhead;
import static dev.sluice.recovery.Recoveries.displace;
import static dev.sluice.recovery.Recoveries.recover;
import static dev.sluice.recovery.Recoveries.unpublish;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.Updates.setComment;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.Gate;
import dev.sluice.access.Target;
import dev.sluice.model.TableState;
import dev.sluice.tasks.TaskQueue;
import dev.sluice.testing.Api;
import dev.sluice.testing.Backup;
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

    @Inject
    TaskQueue queue;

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
    void aLostStagedFileIsReportedAndCapsTheBacklogUntilItIsPutBack() throws IOException {
        ManagedTable table = api.newSchema().managedTable("t");
        Proposal first = table.commit();
        unpublish(table, List.of(first));
        Path aside = Files.move(first.file(), first.file().resolveSibling("aside"));
        IntStream.range(1, 100).forEach(count -> table.commit());

        Proposal capped = table.propose();
        assertRefused(capped.send(), 429, "ResourceExhaustedException", "100 unpublished");
        JsonNode failure =
                await().until(() -> failures(table), tasks -> !tasks.isEmpty()).get(0);
        assertThat(failure.get("last-error").asText()).contains(first.fileName(), "Put it back");

        Files.move(aside, first.file());
        ok(capped.send());
        assertThat(table.log().published(1)).hasSameBinaryContentAs(first.file());
    }

    @Test
    void aRivalsFileOfTheSameSizeStopsAllWritesUntilTheTableIsRecovered() throws IOException {
        ManagedTable table = api.newSchema().managedTable("t");
        Proposal rival = table.propose();
        Proposal ratified = table.commit();
        displace(rival, List.of(ratified));
        assertThat(rival.file()).hasSize(Files.size(ratified.file()));

        queue.add(UUID.fromString(table.id()), Publishing.AT_ONCE);

        JsonNode failure =
                await().until(() -> failures(table), tasks -> !tasks.isEmpty()).get(0);
        assertThat(failure.get("last-error").asText())
                .contains("POST /api/sluice/v1/recover")
                .doesNotContainIgnoringCase("delete");
        assertThat(ok(table.load()).get("commits").findValuesAsText("file-name"))
                .containsExactly(ratified.fileName());
        assertAhead(table.propose().send());
        assertAhead(table.update(setComment("New")));

        recover(table);
        assertThat(failures(table)).isEmpty();
        table.commit();
        table.awaitPublished();
        assertThat(table.log().published(1)).hasSameBinaryContentAs(rival.file());
    }

    @Test
    void aBacklogIsNotPublishedIntoALogThatWasCleanedUpPastIt() throws IOException {
        ManagedTable table = api.newSchema().managedTable("t");
        Proposal first = table.commit();
        unpublish(table, List.of(first));
        Backup backup = Backup.of(table.id());
        first.publish();
        table.commit().publish();
        table.commit().publish();
        backup.restore();
        for (int version = 0; version <= 2; version++) {
            Files.delete(table.log().published(version));
        }

        assertThatThrownBy(() -> publishNow(table)).hasMessageContaining("ahead of the catalog");

        assertThat(table.log().published(1)).doesNotExist();
        assertAhead(table.proposeVersion(2).send());
    }

    @Test
    void withoutTheStagedFileItsTimestampAndSizeDecide() throws IOException {
        ManagedTable table = api.newSchema().managedTable("t");
        Proposal commit = table.commit();
        unpublish(table, List.of(commit));
        String content = Files.readString(commit.file());
        Files.delete(commit.file());
        Path published = Files.writeString(table.log().published(1), content.replace("\n", "\r\n"));

        assertThatThrownBy(() -> publishNow(table)).hasMessageContaining("Put it back");

        Files.writeString(published, content);
        publishNow(table);

        long timestamp = commit.commit().get("timestamp").asLong();
        Files.writeString(published, content.replace(Long.toString(timestamp), Long.toString(timestamp + 1)));
        assertThatThrownBy(() -> publishNow(table)).hasMessageContaining("ahead of the catalog");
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
