package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Gate;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.log.publish.LogPublisher;
import dev.sluice.maintenance.TestRuns;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStore;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskHandler.Outcome;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job has chosen its data files before the adoption, and commits only after the release. */
@QuarkusTest
class SpareCopiesTest extends InNewBucketFolder {
    @Inject
    Gate gate;

    @Inject
    WatchedVersions watched;

    @Inject
    LogPublisher publisher;

    @Inject
    CommitSettings settings;

    private BucketTable orders;

    @BeforeEach
    void registerOrders() {
        orders = register();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHiddenWriteKeepsAFileThatIsVacuumedBeforeTheServerSeesTheWrite(boolean changesData) throws IOException {
        String name = "day=a b/late.parquet";
        ObjectNode late = orders.newFile(name);
        late.withObjectProperty("add").put("path", "day=a%20b/late.parquet").put("dataChange", changesData);
        adoptAndRelease();
        orders.vacuum(name);

        orders.write(1, late);
        ok(orders.release());

        assertThat(orders.store().read(orders.store().root().child(name))).hasContent("rows");
        assertThat(orders.liveFiles()).isOne();
    }

    @Test
    void theCopyOfAStrandedWriteHasItsVacuumedFile() throws IOException {
        JsonNode late = orders.newFile();
        adoptAndRelease();
        orders.vacuum(BucketTable.LATE_FILE);
        LongStream.range(0, 3).forEach(orders::delete);

        orders.write(1, late);

        assertThat(ok(orders.release()).get("warnings").toString())
                .contains("cleaned up past it")
                .doesNotContain("deleted before");
        assertThat(pathsIn(SavedWrite.find(orders.store(), 1).get(0).files())).containsExactly(BucketTable.LATE_FILE);
    }

    @Test
    void withoutRemovedFilesAReleaseCopiesOnlyThoseThatNoCommitNames() {
        ObjectNode removed = orders.newFile("removed.parquet").withObjectProperty("add");
        ObjectNode forgotten = orders.newFile("forgotten.parquet").withObjectProperty("add");
        orders.write(1, orders.newFile("checkpointed.parquet"), object("add", removed), object("add", forgotten));
        orders.write(
                2,
                object("remove", removed.put("deletionTimestamp", System.currentTimeMillis())),
                object("remove", forgotten.put("deletionTimestamp", 1)),
                object("cdc", orders.newFile("_change_data/committed.parquet").get("add")));
        List<String> uncommitted = List.of(
                "_day=1/part.parquet", ".day=1/part.parquet", "ab/deletion_vector_1.bin", "_change_data/cdc.parquet");
        uncommitted.forEach(orders::newFile);
        List.of("_checkpoints/state.parquet", "notes.txt").forEach(orders::newFile);
        ok(orders.post("adopt"));
        new TestRuns(orders.table()).run("checkpoint");
        ok(orders.release());
        orders.write(6, orders.newFile("later.parquet"));
        ok(orders.post("adopt"));

        JsonNode foreseen =
                ok(orders.post("release", "dry-run", true, "writers-stopped", true, "skip-removed-files", true));
        assertInvalid(orders.post("release", "skip-removed-files", true), "writers-stopped");
        assertThat(pathsIn(copies(7))).isEmpty();
        JsonNode warnings = ok(releaseWithoutRemovedFiles()).get("warnings");

        assertThat(pathsIn(copies(7))).containsExactlyInAnyOrderElementsOf(uncommitted);
        assertThat(warnings)
                .isEqualTo(foreseen.get("warnings"))
                .asString()
                .contains(copies(7).folder().toString(), "files: 4, bytes: 16");
    }

    @Test
    void aHiddenRestoreKeepsTheRemovedFileThatAVacuumDeletes() throws IOException {
        ObjectNode old = orders.newFile("old.parquet").withObjectProperty("add");
        JsonNode current = orders.newFile("current.parquet").get("add");
        orders.write(1, object("add", old), orders.newFile("untouched.parquet"));
        orders.write(2, object("remove", old.deepCopy().put("deletionTimestamp", 1)), object("add", current));
        orders.checkpoint(2);
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.checkpoint(5);

        orders.vacuum("old.parquet");
        orders.write(3, object("add", old), object("remove", current));
        ok(orders.release());

        assertThat(pathsIn(copies(3))).containsExactly("old.parquet");
        assertThat(orders.livePaths()).containsExactly("old.parquet", "untouched.parquet");
        assertThat(orders.store().read(orders.store().root().child("old.parquet")))
                .hasContent("rows");
    }

    @Test
    void pastTheLimitAReleaseIsRefusedUnlessItGivesUpTheRemovedFiles() {
        List<JsonNode> files = IntStream.rangeClosed(0, SpareCopies.MAX_FILES)
                .parallel()
                .mapToObj(number -> orders.newFile(number + ".parquet").get("add"))
                .toList();
        orders.write(
                1,
                BucketTable.MERGE,
                files.stream().map(file -> object("add", file)).toArray(JsonNode[]::new));
        orders.write(
                2,
                BucketTable.MERGE,
                files.stream().map(file -> object("remove", file)).toArray(JsonNode[]::new));
        orders.newFile();
        ok(orders.post("adopt"));

        assertThat(ok(orders.post("release", "dry-run", true)).get("warnings").toString())
                .contains("skip-removed-files");
        assertInvalid(orders.release(), "over 1000 of them", "skip-removed-files", "Or wait until");
        orders.write(3, orders.newFile("committed.parquet"));
        assertThat(orders.release().asString()).contains("skip-removed-files").doesNotContain("wait");
        assertThat(pathsIn(copies(3))).isEmpty();
        ok(releaseWithoutRemovedFiles());

        assertThat(pathsIn(copies(3))).containsExactly(BucketTable.LATE_FILE);
    }

    @Test
    void aLateWriteDoesNotMakeLaterFilesPassForAStalledJobs() {
        ok(orders.post("adopt"));
        ObjectStore store = orders.store();
        long sealedAt = store.stat(TableLayout.publishedCommit(store.root(), 2))
                .orElseThrow()
                .modifiedAt();
        await().until(() -> System.currentTimeMillis() > sealedAt + 1_000);
        orders.write(1, orders.newFile());

        TableState table =
                gate.readAsSystem(UUID.fromString(orders.table().id())).orElseThrow();

        assertThat(watchAfter(Duration.ZERO).spareCopies(table).orElseThrow().writtenUntil())
                .isEqualTo(sealedAt + Duration.ofMinutes(1).toMillis());
    }

    @Test
    void theLimitAlsoCountsBytes() {
        ObjectStore.Entry half = new ObjectStore.Entry(orders.store().root(), 2_500_000_000L, 0);

        assertThat(SpareCopies.exceedsLimit(List.of(half, half))).isFalse();
        assertThat(SpareCopies.exceedsLimit(List.of(half, half, half))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theWatchDeletesTheCopiesAfterItsWeekUnlessAJobHasCommitted(boolean hasCommitted) {
        JsonNode late = orders.newFile();
        ok(orders.post("adopt"));
        ok(orders.release());
        if (hasCommitted) {
            orders.write(1, late);
            ok(orders.release());
        }

        assertThat(lookAfter(Duration.ofDays(7).minusHours(1))).isInstanceOf(Outcome.Again.class);
        assertThat(copies(1).isEmpty()).isFalse();
        assertThat(lookAfter(Duration.ofDays(7).plusHours(1))).isEqualTo(Outcome.DONE);

        assertThat(copies(1).isEmpty()).isEqualTo(!hasCommitted);
        assertThat(orders.store().stat(orders.store().root().child(BucketTable.LATE_FILE)))
                .isPresent();
    }

    @Test
    void theCheckpointAccountsForFilesWhoseCommitsAreGone() throws IOException {
        ObjectNode removed = orders.newFile("removed.parquet").withObjectProperty("add");
        orders.write(1, orders.newFile("live.parquet"), object("add", removed));
        orders.write(2, object("remove", removed.put("deletionTimestamp", System.currentTimeMillis())));
        ok(orders.post("adopt"));
        new TestRuns(orders.table()).run("checkpoint");
        LongStream.range(0, 3).forEach(orders::delete);

        ok(releaseWithoutRemovedFiles());

        assertThat(pathsIn(copies(3))).isEmpty();
    }

    @Test
    void theWatchPutsBackTheFileOfAWriteThatReadersSee() {
        JsonNode late = orders.newFile();
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.vacuum(BucketTable.LATE_FILE);

        orders.write(1, late);

        awaitDeadWatch(orders);
        assertThat(orders.store().read(orders.store().root().child(BucketTable.LATE_FILE)))
                .hasContent("rows");
    }

    @Test
    void theWatchPointsToTheCopiesIfACleanUpMayHaveDeletedAWriteUnseen() throws IOException {
        orders.newFile();
        adoptAndRelease();

        LongStream.range(0, 3).forEach(orders::delete);

        assertThat(awaitDeadWatch(orders).toString())
                .contains("unseen", copies(1).folder().toString(), "call release");
        assertThat(ok(orders.release()).get("warnings").toString()).contains("unseen");
        assertThat(tasks(orders.table().id(), "adoption-watch")).isEmpty();
        assertThat(pathsIn(copies(1))).containsExactly(BucketTable.LATE_FILE);
    }

    @Test
    void aReleaseThatMendsTheLogCopiesTheFilesOfOtherJobs() {
        orders.newFile("other.parquet");
        JsonNode late = orders.newFile();
        ok(orders.post("adopt"));
        new TestRuns(orders.table()).run("checkpoint");
        orders.write(1, late);

        ok(orders.setAside());

        assertThat(pathsIn(copies(1))).containsExactlyInAnyOrder("other.parquet", BucketTable.LATE_FILE);
    }

    @Test
    void aFileFromAnotherTimeIsNoStalledJobs() {
        orders.newFile();
        ok(orders.post("adopt"));
        long now = System.currentTimeMillis();
        long hour = Duration.ofHours(1).toMillis();

        assertThat(writtenBetween(now - hour, now + hour)).hasSize(1);
        assertThat(writtenBetween(now + hour, now + 2 * hour)).isEmpty();
        assertThat(writtenBetween(now - 2 * hour, now - hour)).isEmpty();
    }

    @Test
    void theGuardsLastAWeek() {
        orders.newFile();
        ok(orders.post("adopt"));
        TableState table =
                gate.readAsSystem(UUID.fromString(orders.table().id())).orElseThrow();
        AdoptionWatch lastHour = watchAfter(Duration.ofDays(7).minusHours(1));
        AdoptionWatch nextHour = watchAfter(Duration.ofDays(7).plusHours(1));

        assertThat(lastHour.spareCopies(table)).isPresent();
        assertThatThrownBy(
                        () -> lastHour.requireSafeToDelete(table, MaintenanceOperation.CLEAN_LOG, Duration.ofDays(6)))
                .hasMessageContaining("less than a week ago");
        assertThatThrownBy(() -> lastHour.requireSafeToDelete(table, MaintenanceOperation.VACUUM, Duration.ofDays(30)))
                .hasMessageContaining("less than a week ago");
        assertThat(nextHour.spareCopies(table)).isEmpty();
        assertThat(nextHour.vacuumRefusedUntil(table)).isEmpty();
        assertThatCode(() -> nextHour.requireSafeToDelete(table, MaintenanceOperation.VACUUM, Duration.ZERO))
                .doesNotThrowAnyException();
    }

    /** Ends at version 3, with a checkpoint that hides version 1. */
    private void adoptAndRelease() throws IOException {
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.checkpoint(3);
    }

    private AdoptionWatch watchAfter(Duration time) {
        return new AdoptionWatch(watched, stores, publisher, Clock.offset(Clock.systemUTC(), time), settings);
    }

    private Outcome lookAfter(Duration time) {
        Instant now = Instant.now();
        QueuedTask task = new QueuedTask(
                1,
                UUID.fromString(orders.table().id()),
                WatchedVersions.TASK_KIND,
                "1",
                "",
                QueuedTask.State.RUNNING,
                1,
                null,
                null,
                now,
                now);
        return new AdoptionWatchTask(gate, stores, settings, Clock.offset(Clock.systemUTC(), time)).handle(task);
    }

    private Response releaseWithoutRemovedFiles() {
        return orders.post("release", "writers-stopped", true, "skip-removed-files", true);
    }

    private List<ObjectStore.Entry> writtenBetween(long from, long until) {
        try (Stream<ObjectStore.Entry> files = new UncommittedFiles(orders.store(), from, until).find()) {
            return files.toList();
        }
    }

    private FileCopies copies(long adoption) {
        return SpareCopies.of(orders.store(), adoption);
    }

    private List<String> pathsIn(FileCopies copies) {
        try (Stream<ObjectStore.Entry> files = orders.store().walk(copies.folder())) {
            return files.map(file -> file.location().pathBelow(copies.folder())).toList();
        }
    }
}
