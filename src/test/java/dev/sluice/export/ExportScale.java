package dev.sluice.export;

import static dev.sluice.export.Changes.add;
import static dev.sluice.export.Changes.commit;
import static dev.sluice.testing.Json.ok;

import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the figures of docs/exports.md, which gives the command. Its name keeps it out of the ordinary test run. */
class ExportScale {
    private static final long CHECKPOINT = 50;

    @Test
    void measure(@TempDir Path root) throws IOException {
        try (ServerProcess server = new ServerProcess()
                .env("SLUICE_EXPORTS_ROOTS", root.toString())
                .jvmOptions("-Xmx512m", "-XX:+ExitOnOutOfMemoryError")
                .start()) {
            TestSchema schema = Api.at(server.url()).newSchema();
            measure(schema, root, "warm_up", 10_000);
            System.out.println(
                    "files | first Delta export | one commit (median) | checkpoint | first manifests | one commit in manifests");
            System.out.println(measure(schema, root, "small", 10_000));
            System.out.println(measure(schema, root, "large", 100_000));
        }
    }

    private static String measure(TestSchema schema, Path root, String name, int files) throws IOException {
        ManagedTable table = Changes.partitioned(schema, name);
        Changes.addMany(table, files);
        TestExport delta = new TestExport(table, "delta");
        long first = millisUntilCurrent(delta, () -> ok(delta.put("format", "delta")));

        // An obstacle lets a backlog build up, so that the files' times show the exporter's pace and not the queue's.
        long start = table.latestVersion() + 1;
        Path obstacle = Changes.write(delta.commitFile(start), "{}");
        LongStream.rangeClosed(start, CHECKPOINT + 1)
                .forEach(version -> commit(table, add("f" + version, "region", "0")));
        delta.awaitState("STOPPED");
        Files.delete(obstacle);
        millisUntilCurrent(delta, () -> ok(delta.put("format", "delta")));
        List<Double> gaps = new ArrayList<>();
        for (long version = start; version < CHECKPOINT; version++) {
            gaps.add(millisAfter(delta, version));
        }
        Collections.sort(gaps);

        TestExport hive = new TestExport(table, "hive");
        long firstManifests =
                millisUntilCurrent(hive, () -> ok(hive.put("format", "symlink", "location", root + "/" + name)));
        long nextManifests = millisUntilCurrent(hive, () -> commit(table, add("last", "region", "0")));
        return "%,d | %,d ms | %.1f ms | %,.0f ms | %,d ms | %,d ms"
                .formatted(
                        files,
                        first,
                        gaps.get(gaps.size() / 2),
                        millisAfter(delta, CHECKPOINT),
                        firstManifests,
                        nextManifests);
    }

    private static long millisUntilCurrent(TestExport export, Runnable cause) {
        long start = System.nanoTime();
        cause.run();
        export.current();
        return Duration.ofNanos(System.nanoTime() - start).toMillis();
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
