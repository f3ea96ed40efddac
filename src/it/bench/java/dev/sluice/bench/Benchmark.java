package dev.sluice.bench;

import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;

/** Measures a Unity Catalog server beside its database's own floor. docs/performance.md describes the method. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] arguments) throws SQLException {
        Report report = new Report();
        try {
            Options options = Options.parse(arguments);
            String suite = options.text("suite").orElse("requests");
            if (!suite.equals("requests")) {
                measureOtherSuite(suite, options, report);
            } else if (options.text("url").isPresent()) {
                measureRunningServer(options, report);
            } else {
                measurePackagedServer(options, report);
            }
            System.exit(report.hasFailures() ? 1 : 0);
        } catch (IllegalArgumentException e) {
            System.err.println((e.getMessage() + "\n\n" + Options.USAGE).strip());
            System.exit(2);
        } catch (IOException e) {
            System.err.println("The benchmark stopped. " + e.getMessage());
            System.exit(1);
        }
    }

    private static void measureOtherSuite(String suite, Options options, Report report)
            throws IOException, SQLException {
        switch (suite) {
            case "isolation" -> IsolationCases.measure(options, report);
            case "exports" -> ExportCases.measure(report);
            case "iceberg" -> IcebergCases.measure(options, report);
            case "search" -> SearchCases.measure(report);
            case "console" -> ConsoleCases.measure(report);
            case "start" -> StartCases.measure(options, report);
            default -> throw new IllegalArgumentException("Unknown suite: " + suite);
        }
        report.print();
    }

    private static void measureRunningServer(Options options, Report report) throws IOException {
        String token = options.text("token").orElse("");
        Optional<ProcessHandle> process =
                options.text("pid").flatMap(pid -> ProcessHandle.of(options.number("pid", 0)));
        Cases cases = new Cases(
                options,
                new Subject(
                        URI.create(options.text("url").orElseThrow()),
                        token,
                        token,
                        Optional.empty(),
                        process,
                        Optional.empty()),
                options.text("database"),
                report);
        cases.noteMemory("at the start");
        cases.anyServer();
        cases.noteMemory("at the end");
        report.print();
    }

    private static void measurePackagedServer(Options options, Report report) throws IOException, SQLException {
        Report.progress("Starting PostgreSQL and Sluice...");
        try (LocalSluice sluice = new LocalSluice()) {
            report.note(String.format(
                    Locale.ROOT, "Start to ready: %.1f s.", sluice.start().toMillis() / 1e3));
            Cases cases = new Cases(options, sluice.subject(), Optional.of(sluice.databaseUri()), report);
            cases.noteMemory("when idle");
            cases.anyServer();
            cases.sluiceOnly();
            noteHeap(sluice, report);
            if (cases.largeCatalog(sluice)) {
                noteHeap(sluice, report);
            }
            if (cases.longHistory()) {
                noteHeap(sluice, report);
            }
            cases.afterStart(sluice);
            report.print();
            Report.progress("Deleting the temporary files...");
        }
    }

    private static void noteHeap(LocalSluice sluice, Report report) throws IOException {
        report.note("Live objects then: " + sluice.liveMegabytes() + " MB.");
    }
}
