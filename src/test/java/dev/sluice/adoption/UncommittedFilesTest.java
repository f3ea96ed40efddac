package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Gate;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.log.publish.LogPublisher;
import dev.sluice.maintenance.TestRuns;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.testing.Minio;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job has written its data files before the adoption, and commits only after the release. */
@QuarkusTest
class UncommittedFilesTest extends InNewLake {
    @Inject
    ObjectStores stores;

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
    void register() {
        orders = BucketTable.register(
                schema, stores.open(Location.parse(Minio.shared().newFolder())));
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
    void aReleaseCopiesOnlyTheDataFilesThatNoCommitNames() {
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
        orders.store().deleteFolder(copies().folder());

        JsonNode foreseen = ok(orders.post("release", "dry-run", true, "writers-stopped", true));
        assertInvalid(orders.post("release"), "writers-stopped");
        assertThat(pathsIn(copies())).isEmpty();
        JsonNode warnings = ok(orders.release()).get("warnings");

        assertThat(pathsIn(copies())).containsExactlyInAnyOrderElementsOf(uncommitted);
        assertThat(warnings)
                .isEqualTo(foreseen.get("warnings"))
                .asString()
                .contains("_late_writes/uncommitted", "files: 4, bytes: 16");
    }

    @Test
    void theCheckpointAccountsForFilesWhoseCommitsAreGone() throws IOException {
        ObjectNode removed = orders.newFile("removed.parquet").withObjectProperty("add");
        orders.write(1, orders.newFile("live.parquet"), object("add", removed));
        orders.write(2, object("remove", removed.put("deletionTimestamp", System.currentTimeMillis())));
        ok(orders.post("adopt"));
        new TestRuns(orders.table()).run("checkpoint");
        LongStream.range(0, 3).forEach(orders::delete);

        ok(orders.release());

        assertThat(pathsIn(copies())).isEmpty();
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

        assertThat(awaitDeadWatch(orders).toString()).contains("unseen", "_late_writes/uncommitted", "call release");
        assertThat(ok(orders.release()).get("warnings").toString()).contains("unseen");
        assertThat(tasks(orders.table().id(), "adoption-watch")).isEmpty();
        assertThat(pathsIn(copies())).containsExactly(BucketTable.LATE_FILE);
    }

    @Test
    void aReleaseThatMendsTheLogCopiesTheFilesOfOtherJobs() {
        orders.newFile("other.parquet");
        JsonNode late = orders.newFile();
        ok(orders.post("adopt"));
        new TestRuns(orders.table()).run("checkpoint");
        orders.write(1, late);

        ok(orders.setAside());

        assertThat(pathsIn(copies())).containsExactly("other.parquet");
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

        assertThat(lastHour.filesOfStalledWriters(table).orElseThrow().save(true))
                .hasSize(1);
        assertThatThrownBy(() -> lastHour.requireSafeToDelete(table, Duration.ofDays(6)))
                .hasMessageContaining("less than a week ago");
        assertThat(nextHour.filesOfStalledWriters(table)).isEmpty();
        assertThatCode(() -> nextHour.requireSafeToDelete(table, Duration.ZERO)).doesNotThrowAnyException();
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

    private List<String> writtenBetween(long from, long until) {
        return new UncommittedFiles(orders.store(), from, until).save(true);
    }

    private FileCopies copies() {
        return UncommittedFiles.copiesIn(orders.store());
    }

    private List<String> pathsIn(FileCopies copies) {
        try (Stream<ObjectStore.Entry> files = orders.store().walk(copies.folder())) {
            return files.map(file -> file.location().pathBelow(copies.folder())).toList();
        }
    }
}
