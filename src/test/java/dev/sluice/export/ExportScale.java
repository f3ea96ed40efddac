package dev.sluice.export;

import static dev.sluice.export.Changes.add;
import static dev.sluice.export.Changes.commit;
import static dev.sluice.testing.Json.ok;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the figures of docs/exports.md, which gives the command. Its name keeps it out of the ordinary test run. */
class ExportScale {
    private static final long CHECKPOINT = 50;
    private static final int MANIFEST_COMMITS = 51;

    @Test
    void measure(@TempDir Path root) throws IOException {
        try (ServerProcess server = new ServerProcess()
                .env("SLUICE_EXPORTS_ROOTS", root.toString())
                .env("SLUICE_TASKS_POLL_INTERVAL", "PT0.005S")
                .jvmOptions("-Xmx512m", "-XX:+ExitOnOutOfMemoryError")
                .start()) {
            TestSchema schema = Api.at(server.url()).newSchema();
            measure(schema, root, "warm_up", 10_000, 100);
            System.out.println(
                    "files | partitions | first Delta export | one commit (median) | checkpoint | first manifests | one commit in manifests (median)");
            System.out.println(measure(schema, root, "small", 10_000, 100));
            System.out.println(measure(schema, root, "large", 100_000, 100));
            System.out.println(measure(schema, root, "wide", 100_000, 1_000));
        }
    }

    private static String measure(TestSchema schema, Path root, String name, int files, int partitions)
            throws IOException {
        ManagedTable table = Changes.partitioned(schema, name);
        Changes.addMany(table, files, partitions);
        TestExport delta = new TestExport(table, "delta");
        double first = millisToExport(delta, "format", "delta");

        // An obstacle lets a backlog build up, so that the files' times show the exporter's pace and not the queue's.
        long start = table.latestVersion() + 1;
        Path obstacle = Changes.write(delta.commitFile(start), "{}");
        LongStream.rangeClosed(start, CHECKPOINT + 1)
                .forEach(version -> commit(table, add("f" + version, "region", "0")));
        delta.awaitState("STOPPED");
        Files.delete(obstacle);
        millisToExport(delta, "format", "delta");
        List<Double> gaps = new ArrayList<>();
        for (long version = start; version < CHECKPOINT; version++) {
            gaps.add(millisAfter(delta, version));
        }
        double checkpoint = millisAfter(delta, CHECKPOINT);
        delta.delete().then().statusCode(204);

        TestExport hive = new TestExport(table, "hive");
        double firstManifests = millisToExport(hive, "format", "symlink", "location", root + "/" + name);
        List<Double> manifestCommits = new ArrayList<>();
        for (int number = 0; number < MANIFEST_COMMITS; number++) {
            commit(table, add("late" + number, "region", "" + number));
            manifestCommits.add(millisUntilCurrent(hive));
        }
        return "%,d | %,d | %,.0f ms | %.1f ms | %,.0f ms | %,.0f ms | %.1f ms"
                .formatted(files, partitions, first, median(gaps), checkpoint, firstManifests, median(manifestCommits));
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    private static double millisToExport(TestExport export, Object... request) {
        long start = System.nanoTime();
        ok(export.put(request));
        export.current();
        return (System.nanoTime() - start) / 1e6;
    }

    /** Asks so often that it would slow down a long export. */
    private static double millisUntilCurrent(TestExport export) {
        long start = System.nanoTime();
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .pollInSameThread()
                .until(() -> ok(export.get()).get("state").asText().equals("CURRENT"));
        return (System.nanoTime() - start) / 1e6;
    }

    private static double millisAfter(TestExport export, long version) throws IOException {
        return Duration.between(
                                Files.getLastModifiedTime(export.commitFile(version))
                                        .toInstant(),
                                Files.getLastModifiedTime(export.commitFile(version + 1))
                                        .toInstant())
                        .toNanos()
                / 1e6;
    }
}
