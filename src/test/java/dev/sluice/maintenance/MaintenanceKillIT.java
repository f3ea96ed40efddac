package dev.sluice.maintenance;

import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import dev.sluice.testing.Breakpoint;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Queues every operation on one table, and kills the working server at one step after another. A second server, which does no
 * tasks, shows the table in between.
 */
@Tag("full")
class MaintenanceKillIT {
    private record Step(String when, String className, String method, int call) {}

    private static final List<Step> STEPS = List.of(
            new Step("apply-deletes has drafted a file", "log.parquet.TargetFile", "finish", 1),
            new Step("apply-deletes has staged its commit", "catalog.commit.CommitCoordinator", "attempt", 1),
            new Step("apply-deletes has committed", "maintenance.run.Progress", "replaced", 1),
            new Step("compact has stored its file", "maintenance.table.MaintenanceCommits", "tryCommit", 1),
            new Step("checkpoint has stored its file", "maintenance.cleanup.LastCheckpoint", "advanceTo", 1),
            new Step("vacuum has deleted two files", "maintenance.run.Progress", "removed", 2),
            new Step("clean-log has deleted three files", "maintenance.cleanup.Deleter", "delete", 4));

    @Test
    void aKillAtAnyStepLeavesASoundTableAndTheNextServerFinishesTheJob() throws Exception {
        int debugPort = ServerProcess.freePort();
        try (TestDatabase database = TestDatabase.start();
                ServerProcess witness = new ServerProcess()
                        .database(database)
                        .env("SLUICE_COMMITS_VERIFY", "false")
                        .start();
                ServerProcess worker =
                        new ServerProcess().database(database).jvmOptions(Breakpoint.option(debugPort))) {
            Files.createDirectories(database.storageRoot().resolve("tables/_sluice"));
            Lake lake = Lake.onDisk(Api.at(witness.url()).newSchema());
            DataFiles files = new DataFiles(lake);
            LongStream.rangeClosed(1, 3).forEach(id -> lake.commit(files.ids(id)));
            lake.commit(files.deleting(files.ids(4, 99), 1));
            TestRuns runs = lake.runs();
            List<String> ids = List.of(
                    runs.queue("apply-deletes"),
                    runs.queue("compact"),
                    runs.queue("checkpoint"),
                    runs.queue("vacuum", "retention", "PT0S", "force", true),
                    runs.queue("clean-log", "retention", "PT0S", "force", true));

            for (Step step : STEPS) {
                makeRunsDue(database, "now() + '1 day'");
                worker.start();
                Breakpoint breakpoint =
                        new Breakpoint(debugPort, "dev.sluice." + step.className(), step.method(), step.call());
                makeRunsDue(database, "now()");
                breakpoint.awaitHit();
                worker.kill();

                assertThat(running(runs)).as(step.when()).isEqualTo(step.when().split(" ", 2)[0]);
                List<Long> stored =
                        lake.table().latestVersion() == 4 ? List.of(1L, 2L, 3L, 4L, 99L) : List.of(1L, 2L, 3L, 4L);
                assertThat(files.storedIds()).as(step.when()).isEqualTo(stored);
            }
            makeRunsDue(database, "now()");
            worker.start();

            ids.forEach(runs::succeeded);
            assertThat(files.storedIds()).containsExactly(1L, 2L, 3L, 4L);
            assertThat(lake.logFiles()).containsExactly("6.checkpoint.parquet", "6.json", "_last_checkpoint");
            assertThat(lake.dataFiles())
                    .as("the live file, and two of killed attempts")
                    .hasSize(3);

            lake.dataFiles()
                    .forEach(file -> assertThat(lake.path(file).toFile().setLastModified(0))
                            .isTrue());
            runs.force("vacuum");
            assertThat(lake.dataFiles()).isEqualTo(lake.livePaths(6));
        }
    }

    private static String running(TestRuns runs) {
        return ok(runs.list())
                .get("runs")
                .valueStream()
                .filter(run -> run.get("state").asText().equals("RUNNING"))
                .map(run -> run.get("operation").asText())
                .collect(Collectors.joining(","));
    }

    /** Keeps the worker from going on before its breakpoint is set, and spares the test the wait for a lease to end. */
    private static void makeRunsDue(TestDatabase database, String time) {
        Jdbc.execute(database.dataSource(), "update tasks set due_at = " + time + " where kind = 'maintenance'");
    }
}
