package dev.sluice.bench;

import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** The cost of serving tables as Iceberg. Their data files are links to real Parquet files, with statistics on 20 columns. */
final class IcebergCases {
    private static final int COLUMNS = 20;
    private static final int FILES_PER_COMMIT = 10_000;
    private static final int TIMED_COMMITS = 40;
    private static final int SNAPSHOTS = 100;

    private final Wire wire;
    private final BenchTable table;
    private final Random random = new Random(1);
    private final List<String> paths = new ArrayList<>();
    private Path original;
    private long version;

    private IcebergCases(Wire wire, BenchSchema schema) throws IOException {
        this.wire = wire;
        this.table = schema.createTable(
                wire,
                Columns.struct(IntStream.range(0, COLUMNS)
                        .mapToObj(index -> Columns.field("c" + index, "long"))
                        .toArray(JsonNode[]::new)));
    }

    static void measure(Options options, Report report) throws IOException {
        try (LocalSluice sluice = new LocalSluice()) {
            Subject subject =
                    sluice.startWith("SLUICE_ICEBERG_LONGEST_WAIT", "PT30S").subject();
            BenchSchema schema = BenchSchema.create(subject);
            try (Wire owner = subject.asOwner()) {
                // The first table warms the server up.
                List<IcebergCases> tables = new ArrayList<>();
                int most = options.positive("files", 100_000);
                for (int files : List.of(most / 10, most / 10, most)) {
                    IcebergCases cases = new IcebergCases(owner, schema);
                    report.note(String.format(
                            Locale.ROOT,
                            "First conversion of %,d files: %.1f s.",
                            files,
                            cases.convertFirst(files) / 1e3));
                    tables.add(cases);
                }
                for (int commit = 0; commit < SNAPSHOTS; commit++) {
                    tables.get(0).convertCommit(commit % 2 == 0);
                }
                compareCommits(tables.subList(1, 3), report);
                compareLoads(tables.get(0), new Rounds(options, new Driver(subject), Optional.empty(), report), report);
            }
        }
    }

    /** The tables take turns, because a machine's speed drifts. */
    private static void compareCommits(List<IcebergCases> tables, Report report) throws IOException {
        for (boolean removes : List.of(false, true)) {
            double[][] millis = new double[tables.size()][TIMED_COMMITS];
            for (int commit = 0; commit < TIMED_COMMITS; commit++) {
                for (int index = 0; index < tables.size(); index++) {
                    millis[index][commit] = tables.get(index).convertCommit(removes);
                }
            }
            for (int index = 0; index < tables.size(); index++) {
                DoubleSummaryStatistics all = Arrays.stream(millis[index]).summaryStatistics();
                Arrays.sort(millis[index]);
                report.note(String.format(
                        Locale.ROOT,
                        "A commit that %s a file, among %,d: median %.0f ms, mean %.0f ms, slowest %.0f ms.",
                        removes ? "replaces" : "adds",
                        tables.get(index).paths.size() / 1_000 * 1_000,
                        millis[index][TIMED_COMMITS / 2],
                        all.getAverage(),
                        all.getMax()));
            }
        }
    }

    private static void compareLoads(IcebergCases cases, Rounds rounds, Report report) throws IOException {
        report.note(String.format(
                Locale.ROOT,
                "An Iceberg load with %d snapshots is %,d bytes.",
                SNAPSHOTS,
                cases.wire.call("GET", cases.icebergPath(), "").text().length()));
        // The first pair warms the server up.
        for (int pair = 0; pair < 2; pair++) {
            rounds.measure("Delta load", Floor.CONNECTIONS, (number, wire) -> cases.table.load(wire));
            rounds.measure("Iceberg load", Floor.CONNECTIONS, (number, wire) -> {
                wire.call("GET", cases.icebergPath(), "");
                return true;
            });
        }
    }

    private double convertFirst(int files) throws IOException {
        while (paths.size() < files) {
            // A file can have only so many links.
            original = writeParquet(table.folder().resolve("original-" + version));
            StringBuilder adds = new StringBuilder();
            for (int file = 0; file < FILES_PER_COMMIT; file++) {
                adds.append(add());
            }
            table.commitExactly(wire, ++version, adds.toString());
        }
        return timeLoad();
    }

    /** The time of the load that follows a commit, which waits for that commit's conversion. */
    private double convertCommit(boolean removes) throws IOException {
        String remove = removes
                ? object("remove", object("path", paths.remove(random.nextInt(paths.size())), "dataChange", true))
                        + "\n"
                : "";
        table.commitExactly(wire, ++version, remove + add());
        return timeLoad();
    }

    private double timeLoad() throws IOException {
        long start = System.nanoTime();
        int status;
        do {
            status = wire.send("GET", icebergPath(), "");
        } while (status == 503 && wire.text().contains("being converted"));
        double millis = (System.nanoTime() - start) / 1e6;
        if (status != 200 || !wire.text().contains("\"total-data-files\":\"" + paths.size() + "\"")) {
            throw new IOException("An Iceberg load answered " + status + ": " + wire.text());
        }
        return millis;
    }

    private String icebergPath() {
        return table.path().replace("/delta/v1/", "/iceberg/v1/").replace("/schemas/", "/namespaces/");
    }

    private String add() throws IOException {
        String path = "part-00000-" + new UUID(random.nextLong(), random.nextLong()) + "-c000.snappy.parquet";
        Files.createLink(table.folder().resolve(path), original);
        paths.add(path);
        ObjectNode statistics = object("numRecords", 1);
        for (int column = 0; column < COLUMNS; column++) {
            statistics.withObjectProperty("minValues").put("c" + column, -random.nextInt(1_000_000));
            statistics.withObjectProperty("maxValues").put("c" + column, random.nextInt(1_000_000));
            statistics.withObjectProperty("nullCount").put("c" + column, 0);
        }
        ObjectNode add = LogActions.add(path, Files.size(original));
        add.withObjectProperty("add").put("stats", statistics.toString());
        return add + "\n";
    }

    private static Path writeParquet(Path file) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType(IntStream.range(0, COLUMNS)
                .mapToObj(index -> "optional int64 c" + index + ";")
                .collect(Collectors.joining(" ", "message table {", "}")));
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new Configuration(false))
                .withType(schema)
                .build()) {
            Group row = new SimpleGroup(schema);
            IntStream.range(0, COLUMNS).forEach(column -> row.add(column, 0L));
            writer.write(row);
        }
        return file;
    }
}
