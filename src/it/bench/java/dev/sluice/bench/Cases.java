package dev.sluice.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/** What is measured, in the order that it runs. */
final class Cases {
    private static final int MANY = 16;
    private static final double NO_FLOOR = Double.NaN;

    private static final String PRE_HOOK = """
            on:
              pre-commit:
            hooks:
              - id: metadata
                type: lua
                properties:
                  args:
                    required: {owner: '^[a-z-]+$', ticket: '^DATA-[0-9]+$'}
                  script: |
                    local hook = require("hook")
                    local regexp = require("regexp")
                    local faults = {}
                    for key, pattern in pairs(args.required) do
                      local value = action.commit.metadata[key]
                      if value == nil then
                        table.insert(faults, key .. " is missing")
                      elseif not regexp.match(pattern, value) then
                        table.insert(faults, key .. " must match " .. pattern)
                      end
                    end
                    if #faults > 0 then
                      table.sort(faults)
                      hook.fail(table.concat(faults, "; "))
                    end
            """;

    private final Options options;
    private final Subject subject;
    private final Report report;
    private final Driver driver;
    private final BenchSchema schema;
    private final List<BenchTable> tables;
    private final int seconds;
    private final Duration warmUp;
    private double readFloor = NO_FLOOR;
    private double writeFloor = NO_FLOOR;

    Cases(Options options, Subject subject, Report report) throws IOException {
        this.options = options;
        this.subject = subject;
        this.report = report;
        driver = new Driver(subject);
        schema = BenchSchema.create(subject);
        tables = schema.tables(MANY, BenchSchema.TWENTY_COLUMNS);
        seconds = options.number("seconds", 8);
        warmUp = Duration.ofSeconds(options.number("warm-up", 4));
    }

    void floor(Floor floor) throws IOException {
        if (options.selects("floor")) {
            Report.progress("Measuring the floor...");
            readFloor = floor.readsPerSecond(seconds);
            report.floor("floor: read", readFloor);
            writeFloor = floor.commitsPerSecond(seconds);
            report.floor("floor: write", writeFloor);
            report.floor("floor: write, as one statement", floor.singleStatementCommitsPerSecond(seconds));
        }
    }

    void anyServer() throws IOException {
        Report.progress("Warming the server up...");
        Driver.Operation mixed = (number, wire) ->
                tables.get(number).load(wire) && tables.get(number).commit(wire);
        // Among sixteen busy threads the JIT compiler gets little CPU, so most of the warm-up leaves it a core.
        for (int round = 0; round < 3; round++) {
            driver.run(MANY, warmUp, mixed);
            driver.run(1, warmUp.multipliedBy(8), mixed);
        }
        loadAndCommit("");
        measure("load", 1, NO_FLOOR, (number, wire) -> tables.get(0).load(wire));
        measure("commit", 1, NO_FLOOR, (number, wire) -> tables.get(0).commit(wire));
        measure(
                "commit, one table",
                MANY,
                NO_FLOOR,
                (number, wire) -> tables.get(0).commit(wire));
        get("classic get-schema", Subject.CLASSIC + "/schemas/" + schema.fullName());
        get("classic listing of 16 tables", Subject.CLASSIC + "/tables?schema_name=s&catalog_name=" + schema.catalog());
        get("vend for local disk", tables.get(0).path() + "/credentials?operation=READ_WRITE");
        BenchSchema other = BenchSchema.create(subject);
        measure("stage and create", MANY, NO_FLOOR, (number, wire) -> {
            other.createTable(wire, BenchSchema.TWENTY_COLUMNS);
            return true;
        });
        wideTable(other);
    }

    void sluiceOnly() throws IOException {
        BenchSchema hooked = BenchSchema.create(subject);
        List<BenchTable> unpublished = hooked.tables(MANY, BenchSchema.TWENTY_COLUMNS);
        measure(
                "commit, the server publishes",
                MANY,
                writeFloor,
                (number, wire) -> unpublished.get(number).commitOnly(wire));
        if (options.selects("commit, Lua pre hook")) {
            BenchTable table = hooked.tables(1, BenchSchema.TWENTY_COLUMNS).get(0);
            try (Wire owner = subject.asOwner()) {
                owner.call("PUT", Subject.SLUICE + "/catalogs/" + hooked.catalog() + "/actions/metadata", PRE_HOOK);
            }
            measure("commit, Lua pre hook", 1, NO_FLOOR, (number, wire) -> table.commit(wire));
        }
        noteMemory("on the small catalog");
    }

    void largeCatalog(LocalSluice sluice) throws IOException, SQLException {
        int count = options.number("tables", 1_000_000);
        String suffix = String.format(Locale.ROOT, ", %,d tables", count);
        if (options.selects("load" + suffix) || options.selects("commit" + suffix)) {
            Report.progress("Seeding the large catalog...");
            sluice.seed(count);
            loadAndCommit(suffix);
            noteMemory("on the large catalog");
        }
    }

    void longHistory() throws IOException {
        int count = options.number("commits", 1_000_000);
        String suffix = String.format(Locale.ROOT, ", after %,d commits", count);
        if (options.selects("load" + suffix) || options.selects("commit" + suffix)) {
            AtomicInteger started = new AtomicInteger();
            Driver.Result sustained = driver.run(
                    MANY,
                    () -> {
                        int number = started.incrementAndGet();
                        if (number % 100_000 == 0) {
                            Report.progress(number + " commits...");
                        }
                        return number <= count;
                    },
                    (number, wire) -> tables.get(number).commit(wire));
            report.add(String.format(Locale.ROOT, "commit, %,d times", count), MANY, sustained, writeFloor);
            loadAndCommit(suffix);
            noteMemory("after the commits");
        }
    }

    private void wideTable(BenchSchema other) throws IOException {
        if (options.selects("load, 10,000 columns") || options.selects("commit, 10,000 columns")) {
            BenchTable wide = other.tables(1, BenchSchema.columns(10_000)).get(0);
            measure("load, 10,000 columns", 1, NO_FLOOR, (number, wire) -> wide.load(wire));
            measure("commit, 10,000 columns", 1, NO_FLOOR, (number, wire) -> wide.commit(wire));
            try (Wire wire = subject.asUser()) {
                report.note(String.format(
                        Locale.ROOT,
                        "A load is %,d bytes with 20 columns, and %,d with 10,000.",
                        wire.call("GET", tables.get(0).path(), "").text().length(),
                        wire.call("GET", wide.path(), "").text().length()));
            }
        }
    }

    private void loadAndCommit(String suffix) throws IOException {
        measure(
                "load" + suffix,
                MANY,
                readFloor,
                (number, wire) -> tables.get(number).load(wire));
        measure(
                "commit" + suffix,
                MANY,
                writeFloor,
                (number, wire) -> tables.get(number).commit(wire));
    }

    private void get(String name, String path) throws IOException {
        measure(name, MANY, NO_FLOOR, (number, wire) -> {
            wire.call("GET", path, "");
            return true;
        });
    }

    private void measure(String name, int connections, double floor, Driver.Operation operation) throws IOException {
        if (options.selects(name)) {
            driver.run(connections, warmUp, operation);
            report.add(name, connections, driver.run(connections, Duration.ofSeconds(seconds), operation), floor);
        }
    }

    void noteMemory(String when) throws IOException {
        subject.residentMegabytes().ifPresent(size -> report.note("Resident memory " + when + ": " + size + " MB."));
    }
}
