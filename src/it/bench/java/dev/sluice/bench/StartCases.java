package dev.sluice.bench;

import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TempFolder;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The time from launch to ready on an external database. The ways to start alternate, because a machine's speed drifts. */
final class StartCases {
    private record Way(String name, ServerProcess server, List<Double> seconds) {
        Way(String name, ServerProcess server) {
            this(name, server, new ArrayList<>());
        }
    }

    private StartCases() {}

    static void measure(Options options, Report report) throws IOException {
        try (TempFolder folder = TempFolder.create();
                TestDatabase database = TestDatabase.start();
                TestDatabase other = TestDatabase.start()) {
            Path copy = ServerProcess.copyOfThePackage(folder.path().resolve("package"));
            List<Way> ways = new ArrayList<>();
            ways.add(new Way("bin/sluice serve", server(database, copy).throughScript()));
            ways.add(new Way("java -jar", server(database, copy)));
            options.text("beside")
                    .ifPresent(path ->
                            ways.add(new Way(path, server(other, Path.of(path).toAbsolutePath()))));
            try {
                // The first start migrates the database, and makes the archive.
                for (Way way : ways) {
                    report.note(String.format(Locale.ROOT, "First start, %s: %.1f s.", way.name(), time(way)));
                }
                for (int round = 0; round < options.positive("rounds", 5); round++) {
                    ways.forEach(way -> way.seconds().add(time(way)));
                }
            } finally {
                ways.forEach(way -> way.server().close());
            }
            ways.forEach(way -> report.note(summary(way)));
        }
    }

    private static ServerProcess server(TestDatabase database, Path application) {
        return Authenticated.server()
                .database(database)
                .application(application)
                .withJavasDefaults();
    }

    private static double time(Way way) {
        long start = System.nanoTime();
        way.server().start();
        double seconds = (System.nanoTime() - start) / 1e9;
        way.server().stop();
        return seconds;
    }

    private static String summary(Way way) {
        List<Double> sorted = way.seconds().stream().sorted().toList();
        return String.format(
                Locale.ROOT,
                "Start to ready, %s: %.2f s (%.2f to %.2f).",
                way.name(),
                sorted.get(sorted.size() / 2),
                sorted.get(0),
                sorted.get(sorted.size() - 1));
    }
}
