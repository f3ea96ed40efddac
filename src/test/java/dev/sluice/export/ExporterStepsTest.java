package dev.sluice.export;

import static dev.sluice.export.Changes.add;
import static dev.sluice.export.Changes.commit;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.access.DeltaAction;
import dev.sluice.access.Gate;
import dev.sluice.access.Target;
import dev.sluice.log.DeltaLogs;
import dev.sluice.model.TableState;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestExportRoots;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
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
            Changes.addMany(table, files);
            Workbench bench = new Workbench(TestExportRoots.newFolder(), 1);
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
    void anExportCutOffAtAnyStepEndsTheSame() throws IOException {
        TableState table = tableOf51Versions();
        Path whole = TestExportRoots.newFolder();
        Workbench reference = new Workbench(whole, 3);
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
            Workbench bench = new Workbench(folder, 3);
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
        Workbench bench = new Workbench(folder, 0);
        bench.retention = Duration.ofHours(-1);

        bench.catchUp(tableOf51Versions());

        assertThat(bench.export.cursor().firstVersion()).isEqualTo(50);
        assertThat(Changes.contents(folder.resolve("_delta_log")))
                .containsOnlyKeys(
                        "00000000000000000050.checkpoint.parquet",
                        "00000000000000000050.json",
                        "00000000000000000051.json",
                        "_last_checkpoint");
        assertThat(Changes.livePaths(logs, bench.export.plan().location())).hasSize(51);
    }

    private TableState tableOf51Versions() {
        ManagedTable table = Api.local().newSchema().managedTable("t");
        IntStream.rangeClosed(1, 51).forEach(version -> commit(table, add("f" + version)));
        return published(table);
    }

    private TableState published(ManagedTable table) {
        await().atMost(Duration.ofSeconds(60))
                .until(() -> ok(table.load()).get("commits").isEmpty());
        return gate.admitSystem(new DeltaAction.ReadTable(Target.TableId.active(UUID.fromString(table.id()))))
                .orElseThrow()
                .table();
    }
}
