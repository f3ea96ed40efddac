package dev.sluice.export;

import static dev.sluice.export.Changes.add;
import static dev.sluice.export.Changes.commit;
import static dev.sluice.export.Changes.remove;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.access.Gate;
import dev.sluice.export.delta.PlainLog;
import dev.sluice.log.read.DeltaLogs;
import dev.sluice.log.read.SnapshotActions;
import dev.sluice.log.write.CheckpointWriter;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStores;
import dev.sluice.storage.local.LocalDisk;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestExportRoots;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ExporterStepsTest {
    @Inject
    Gate gate;

    @Inject
    DeltaLogs logs;

    @Test
    void aCommitTakesTheSameFewStepsHoweverLargeTheTable() {
        for (int files : List.of(10, 3_000)) {
            ManagedTable table = Changes.partitioned(Api.local().newSchema(), "t");
            Changes.addMany(table, files, 100);
            Workbench bench = new Workbench(ExportFormat.DELTA, TestExportRoots.newFolder(), 1);
            bench.catchUp(published(table));
            commit(table, add("one", "region", "a"));
            bench.steps.clear();

            bench.catchUp(published(table));

            String commit = "00000000000000000002.json";
            assertThat(bench.steps)
                    .containsExactly(
                            "stat 00000000000000000001.json",
                            "read " + commit,
                            "read " + commit,
                            "putIfAbsent " + commit,
                            "move");
        }
    }

    @Test
    void aCommitReadsOnlyItselfAndTheManifestsThatItTouches() {
        for (int files : List.of(101, 3_000)) {
            ManagedTable table = Changes.partitioned(Api.local().newSchema(), "t");
            Changes.addMany(table, files, 101);
            Workbench bench = new Workbench(ExportFormat.SYMLINK, TestExportRoots.newFolder(), 1);
            bench.catchUp(state(table));
            assertThat(bench.readSnapshot()).isTrue();
            commit(table, add("one", "region", "0"));
            bench.steps.clear();

            bench.catchUp(state(table));

            assertThat(bench.steps)
                    // Staged or published, as it happens.
                    .map(step -> step.replaceFirst("\\..*json", ""))
                    .containsExactly("read 00000000000000000002", "read manifest", "move", "put manifest", "move");
        }
    }

    @Test
    void manifestsAreListedAtACommitOnlyWhileTheyAreFew() {
        ManagedTable table = Changes.partitioned(Api.local().newSchema(), "t");
        Workbench bench = new Workbench(ExportFormat.SYMLINK, TestExportRoots.newFolder(), 0);
        bench.listedPartitions = 1;
        bench.catchUp(state(table));

        assertThat(Stream.of(
                                add("a", "region", "a"),
                                add("b", "region", "b"),
                                remove("a", "region", "a"),
                                add("c", "region", "b"))
                        .map(action -> {
                            commit(table, action);
                            bench.steps.clear();
                            bench.catchUp(state(table));
                            assertThat(bench.readSnapshot()).isFalse();
                            return bench.steps.stream().anyMatch(step -> step.startsWith("walk"));
                        }))
                .containsExactly(true, true, false, true);
    }

    @Test
    void aCheckOfAnIdleTableReadsNoSnapshotAndWritesNoManifest() {
        ManagedTable table = Changes.partitioned(Api.local().newSchema(), "t");
        commit(table, add("a", "region", "a"));
        Path folder = TestExportRoots.newFolder();
        Workbench bench = new Workbench(ExportFormat.SYMLINK, folder, 1);
        bench.catchUp(state(table));
        bench.requestCheck();
        bench.steps.clear();

        bench.catchUp(state(table));

        assertThat(bench.steps)
                .containsExactly("load all digests", "walk " + folder.getFileName(), "read manifest", "finish check");
    }

    @Test
    void manifestsAreRebuiltIfTheLogNoLongerHasACommit() throws IOException {
        ManagedTable table = Changes.partitioned(Api.local().newSchema(), "t");
        Path folder = TestExportRoots.newFolder();
        Workbench bench = new Workbench(ExportFormat.SYMLINK, folder, 0);
        bench.catchUp(state(table));
        commit(table, add("a", "region", "a"));
        commit(table, add("b", "region", "b"));
        TableState state = published(table);
        SnapshotActions snapshot = logs.snapshot(state, state.log().latest().version());
        ObjectStores stores = new ObjectStores(List.of(new LocalDisk()));
        new PlainLog(stores.open(state.location()), state.location(), new CheckpointWriter(stores))
                .writeCheckpoint(
                        2,
                        Stream.of(
                                object("protocol", snapshot.protocol()),
                                object("metaData", snapshot.metadata()),
                                add("a", "region", "a"),
                                add("b", "region", "b")));
        Files.delete(table.log().published(0));
        Files.delete(table.log().published(1));

        bench.catchUp(state);

        assertThat(Changes.contents(folder)).containsOnlyKeys("region=a/manifest", "region=b/manifest");
    }

    @Test
    void manifestsEndTheSameIfAWorkerIsCutOffOrOvertakenAtAnyStep() throws IOException {
        ManagedTable table = Changes.partitioned(Api.local().newSchema(), "t");
        commit(table, add("a", "region", "a"), add("b", "region", "b"));
        TableState first = state(table);
        commit(table, add("a2", "region", "a"), remove("b", "region", "b"), add("c", "region", "c"));
        TableState second = state(table);
        commit(table, remove("a2", "region", "a"), add("b", "region", "b"), remove("c", "region", "c"));
        TableState undone = state(table);
        Workbench reference = new Workbench(ExportFormat.SYMLINK, TestExportRoots.newFolder(), 1);
        reference.catchUp(first);
        reference.steps.clear();
        reference.catchUp(second);

        for (int step = 0; step < reference.steps.size(); step++) {
            for (boolean overtaken : List.of(false, true)) {
                Path folder = TestExportRoots.newFolder();
                Workbench bench = new Workbench(ExportFormat.SYMLINK, folder, 1);
                bench.catchUp(first);
                Map<String, String> wanted = Changes.contents(folder);
                bench.steps.clear();
                if (overtaken) {
                    bench.before(step, () -> bench.catchUp(undone));
                } else {
                    bench.stepsAllowed = step;
                }
                assertThatThrownBy(() -> bench.catchUp(second))
                        .isInstanceOf(overtaken ? Progress.Superseded.class : Workbench.CutOff.class);
                bench.stepsAllowed = Integer.MAX_VALUE;

                bench.catchUp(undone);

                assertThat(Changes.contents(folder))
                        .as("before step %d, %s, overtaken: %s", step, reference.steps.get(step), overtaken)
                        .isEqualTo(wanted);
            }
        }
    }

    @Test
    void anExportCutOffAtAnyStepEndsTheSame() throws IOException {
        TableState table = tableOf51Versions();
        Path whole = TestExportRoots.newFolder();
        Workbench reference = new Workbench(ExportFormat.DELTA, whole, 3);
        reference.catchUp(table);
        // The start, the first commits, and the checkpoint with what surrounds it. The steps between only repeat.
        List<Integer> cuts = IntStream.range(0, reference.steps.size())
                .filter(step -> step < 30
                        || (step > reference.steps.indexOf("putIfAbsent 00000000000000000049.json")
                                && !reference.steps.get(step).matches("read .*(0[5-9]|[1-3].|4[0-8])\\.json")))
                .boxed()
                .toList();

        for (int cut : cuts) {
            Path folder = TestExportRoots.newFolder();
            Workbench bench = new Workbench(ExportFormat.DELTA, folder, 3);
            bench.stepsAllowed = cut;
            assertThatThrownBy(() -> bench.catchUp(table)).isInstanceOf(RuntimeException.class);
            bench.stepsAllowed = Integer.MAX_VALUE;

            bench.catchUp(table);

            assertThat(Changes.contents(folder))
                    .as("cut off before step %d, %s", cut, reference.steps.get(cut))
                    .isEqualTo(Changes.contents(whole));
        }
    }

    @Test
    void aLogReachesBackOnlyAsFarAsItsRetention() throws IOException {
        Path folder = TestExportRoots.newFolder();
        Workbench bench = new Workbench(ExportFormat.DELTA, folder, 0);
        bench.retention = Duration.ofHours(-1);

        bench.catchUp(tableOf51Versions());

        assertThat(bench.export().cursor().firstVersion()).isEqualTo(50);
        assertThat(Changes.contents(folder.resolve("_delta_log")))
                .containsOnlyKeys(
                        "00000000000000000050.checkpoint.parquet",
                        "00000000000000000050.json",
                        "00000000000000000051.json",
                        "_last_checkpoint");
        assertThat(Changes.livePaths(bench.export().plan().location())).hasSize(51);
    }

    private TableState tableOf51Versions() {
        ManagedTable table = Api.local().newSchema().managedTable("t");
        IntStream.rangeClosed(1, 51).forEach(version -> commit(table, add("f" + version)));
        return published(table);
    }

    private TableState published(ManagedTable table) {
        await().atMost(Duration.ofSeconds(60))
                .until(() -> ok(table.load()).get("commits").isEmpty());
        return state(table);
    }

    private TableState state(ManagedTable table) {
        return Changes.state(gate, table);
    }
}
