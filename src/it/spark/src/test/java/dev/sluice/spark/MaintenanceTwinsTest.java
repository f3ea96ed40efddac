package dev.sluice.spark;

import static dev.sluice.spark.support.RandomStatements.Kind.ADD_COLUMN;
import static dev.sluice.spark.support.RandomStatements.Kind.DELETE;
import static dev.sluice.spark.support.RandomStatements.Kind.DROP_COLUMN;
import static dev.sluice.spark.support.RandomStatements.Kind.INSERT;
import static dev.sluice.spark.support.RandomStatements.Kind.MERGE;
import static dev.sluice.spark.support.RandomStatements.Kind.UPDATE;
import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.session;
import static dev.sluice.spark.support.Spark.sql;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.DuckDb;
import dev.sluice.spark.support.Export;
import dev.sluice.spark.support.Maintenance;
import dev.sluice.spark.support.RandomStatements;
import dev.sluice.spark.support.RandomStatements.Kind;
import dev.sluice.spark.support.Server;
import dev.sluice.spark.support.Spark;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Spark writes one random history to two tables. The server maintains one of them at random points, and no query may tell. */
@Tag("full")
class MaintenanceTwinsTest {
    private static final String PARTITIONED = "PARTITIONED BY (region)";
    private static final String CLUSTERED = "CLUSTER BY (id, day)";
    private static final String ROW = "to_json(struct(*), map('timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS',"
            + " 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS'))";
    private static final List<String> BOUNDED =
            List.of("id", "name", "amount", "cents", "ratio", "weight", "day", "seen", "wall", "buyer.age");

    /** A statement: when it began, and the version that it gave each table. */
    private record Step(Instant start, long version, long twinVersion) {}

    private final Api api = Server.shared().api();
    private final List<Step> steps = new ArrayList<>();
    private final Map<String, String> rowIdsByTwins = new HashMap<>();
    private final Map<String, Long> filesRemoved = new HashMap<>();

    private Random random;
    private String table;
    private String twin;
    private boolean tracksRows;
    private Maintenance maintenance;

    /** The first step that the retention has always covered. */
    private int firstRetained;

    static Stream<Arguments> histories() {
        return Stream.of(
                        Arguments.of("standard", PARTITIONED, 1),
                        Arguments.of("portable", CLUSTERED, 2),
                        Arguments.of("standard", CLUSTERED, 3),
                        Arguments.of("portable", PARTITIONED, 4))
                .limit(Boolean.parseBoolean(System.getenv("IT_FULL")) ? 4 : 1);
    }

    @ParameterizedTest(name = "{0}, {1}, seed {2}")
    @MethodSource("histories")
    void noQueryTellsAMaintainedTableFromItsTwin(String profile, String layout, long seed, @TempDir Path streams)
            throws Exception {
        random = new Random(seed);
        RandomStatements statements = new RandomStatements(random);
        createTables(profile, layout, seed);
        boolean hasManifests = !tracksRows && layout.equals(PARTITIONED);
        Export export = Export.create(api, table, "plain", Map.of("format", hasManifests ? "symlink" : "delta"));

        write(statements.next(INSERT));
        write(statements.next(INSERT));
        rewrite("compact");
        // Columns change in the first half, since Spark follows no stream or change feed over a dropped one.
        for (Kind kind : statements.shuffled(List.of(UPDATE, DELETE, ADD_COLUMN, tracksRows ? DROP_COLUMN : MERGE))) {
            write(statements.next(kind));
            maintainAtRandom(steps.size() - 1);
        }
        int half = steps.size() - 1;
        assertThat(streamed(table, streams)).isNotEmpty().isEqualTo(streamed(twin, streams));
        for (Kind kind : statements.shuffled(List.of(INSERT, UPDATE, DELETE, MERGE))) {
            write(statements.next(kind));
            maintainAtRandom(half);
        }
        rewrite("apply-deletes");
        rewrite("compact");
        if (tracksRows) {
            // A compaction may have taken all the earlier deletion vectors.
            write("DELETE FROM <table> WHERE id % 11 = 3");
            assertThat(rewrite("apply-deletes").get("rows-purged").asLong()).isPositive();
        }
        cleanUp(half);

        Spark.forgetCachedTables();
        assertThat(List.of("compact", "vacuum", "clean-log"))
                .allMatch(operation -> filesRemoved.get(operation) > 0, filesRemoved.toString());
        assertSame("SELECT " + ROW + " FROM <table>");
        assertSame("SELECT count(*) FROM <table>");
        List.of("id", "weight").forEach(this::assertStatisticsGiveTheExtremes);
        // Some files have no bounds for these.
        List.of("ratio", "day")
                .forEach(column -> assertSame("SELECT min(%1$s), max(%1$s) FROM <table>".formatted(column)));
        assertFiltersFindTheExtremes();
        for (Step step : List.of(steps.get(half), steps.get(half + 1 + random.nextInt(3)))) {
            assertThat(sorted("SELECT " + ROW + " FROM " + table + " VERSION AS OF " + step.version()))
                    .isEqualTo(sorted("SELECT " + ROW + " FROM " + twin + " VERSION AS OF " + step.twinVersion()));
        }
        assertThat(changes(table, steps.get(half).version()))
                .isNotEmpty()
                .isEqualTo(changes(twin, steps.get(half).twinVersion()));
        assertThat(streamed(table, streams)).isNotEmpty().isEqualTo(streamed(twin, streams));

        List.of("vacuum", "clean-log").forEach(operation -> maintenance.force(operation, Duration.ZERO));
        assertSame("SELECT " + ROW + " FROM <table>");
        assertThat(export.settled().get("state").asText()).isEqualTo("CURRENT");
        if (hasManifests) {
            assertThat(export.manifestRows())
                    .containsExactlyInAnyOrderElementsOf(rows("SELECT id, region FROM " + twin));
            export.delete();
            export = Export.create(api, table, "plain", Map.of("format", "delta"));
            export.settled();
        }
        assertThat(sorted("SELECT " + ROW + " FROM " + export.sqlName()))
                .isEqualTo(sorted("SELECT " + ROW + " FROM " + twin));
        // DuckDB opens no table by name that has a variant or a timestamp_ntz. ErasureTest has it read one that way.
        String query = "SELECT id, cents, amount FROM %s WHERE weight > -20 ORDER BY id";
        assertThat(DuckDb.orSkip().rows(query.formatted("delta_scan('" + export.location() + "')")))
                .isEqualTo(rows(query.formatted(twin)));
    }

    private void createTables(String profile, String layout, long seed) {
        String schema = "twins_" + seed;
        Map<String, String> properties = Map.of("sluice.table-profile", profile, "sluice.maintenance", "off");
        api.post(Api.CLASSIC + "/schemas", Map.of("catalog_name", "unity", "name", schema, "properties", properties));
        table = "unity." + schema + ".maintained";
        twin = "unity." + schema + ".twin";
        tracksRows = profile.equals("standard");
        maintenance = new Maintenance(api, table);
        // Spark's own checkpoints come between the server's, and each builds on the other's.
        Map.of(table, 6, twin, 100)
                .forEach((name, interval) ->
                        sql("CREATE TABLE " + name + " (" + RandomStatements.COLUMNS + ") USING delta " + layout
                                + " TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.checkpointInterval' = '"
                                + interval + "')"));
    }

    private void write(String statement) {
        Instant start = Instant.now();
        sql(statement.replace("<table>", twin));
        sql(statement.replace("<table>", table));
        steps.add(new Step(start, api.latestVersion(table), api.latestVersion(twin)));
    }

    private void maintainAtRandom(int lastExpirable) {
        switch (random.nextInt(6)) {
            case 0, 1 -> rewrite("compact");
            case 2 -> rewrite("apply-deletes");
            case 3 -> maintenance.run("checkpoint");
            case 4 -> cleanUp(Math.min(lastExpirable, firstRetained + 2));
            default -> {}
        }
    }

    private JsonNode rewrite(String operation) {
        List<Row> before = tracksRows ? rowIds(table) : List.of();
        JsonNode run = maintenance.run(operation);
        count(operation, run);
        if (tracksRows) {
            List<Row> after = rowIds(table);
            assertThat(after).isEqualTo(before);
            assertRowsKeepTheirIds(after, rowIds(twin));
        }
        return run;
    }

    /** The retention reaches back to the start of a step. It ends long before the next step commits, however late the run begins. */
    private void cleanUp(int step) {
        if (step > firstRetained) {
            firstRetained = step;
            for (String operation : List.of("vacuum", "clean-log")) {
                count(
                        operation,
                        maintenance.force(
                                operation, Duration.between(steps.get(step).start(), Instant.now())));
            }
        }
    }

    private void count(String operation, JsonNode run) {
        filesRemoved.merge(operation, run.get("files-removed").asLong(), Long::sum);
    }

    /**
     * A rewrite uses up ids, so later rows get other ids than their twins. But each pair must keep the two ids that it was
     * first seen with, those of the first insert must be equal, and both rows must name the same statement as their last change.
     */
    private void assertRowsKeepTheirIds(List<Row> own, List<Row> twins) {
        assertThat(own).hasSameSizeAs(twins).map(row -> row.get(1)).doesNotHaveDuplicates();
        for (int index = 0; index < own.size(); index++) {
            Row row = own.get(index);
            Row other = twins.get(index);
            String id = row.get(0) + ":" + row.get(1);
            String twinId = other.get(0) + ":" + other.get(1);
            assertThat(id).isEqualTo(rowIdsByTwins.computeIfAbsent(twinId, first -> other.getInt(0) < 6 ? twinId : id));
            assertThat(steps)
                    .anyMatch(step -> step.version() == row.getLong(2) && step.twinVersion() == other.getLong(2));
        }
    }

    private static List<Row> rowIds(String table) {
        return session()
                .sql("SELECT id, _metadata.row_id, _metadata.row_commit_version FROM " + table + " ORDER BY id")
                .collectAsList();
    }

    /** Spark answers from the log only if every column of the query has bounds. Otherwise it scans, and wrong ones pass. */
    private void assertStatisticsGiveTheExtremes(String column) {
        String query = "SELECT min(%1$s), max(%1$s) FROM <table>".formatted(column);
        Dataset<Row> extremes = session().sql(query.replace("<table>", table));
        assertThat(extremes.queryExecution().optimizedPlan().nodeName()).isEqualTo("LocalRelation");
        assertSame(query);
    }

    /** A bound that is too tight would make Spark skip the file that holds the extreme. */
    private void assertFiltersFindTheExtremes() {
        Row extremes = session()
                .sql(BOUNDED.stream()
                        .map(column -> "min(%1$s), max(%1$s)".formatted(column))
                        .collect(Collectors.joining(", ", "SELECT ", " FROM " + twin)))
                .first();
        List<Dataset<Row>> found = new ArrayList<>();
        for (String name : List.of(table, twin)) {
            Dataset<Row> rows = session().table(name);
            // Without a filter that Delta can see, the twin is read whole.
            Dataset<Row> source = name.equals(twin) ? rows.localCheckpoint() : rows;
            found.add(IntStream.range(0, extremes.size())
                    .mapToObj(index -> source.where(col(BOUNDED.get(index / 2)).equalTo(lit(extremes.get(index))))
                            .select(lit(index), col("id")))
                    .reduce(Dataset::union)
                    .orElseThrow());
        }
        assertThat(found.get(0).collectAsList())
                .hasSizeGreaterThanOrEqualTo(extremes.size())
                .containsExactlyInAnyOrderElementsOf(found.get(1).collectAsList());
    }

    private void assertSame(String query) {
        assertThat(sorted(query.replace("<table>", table)))
                .isNotEmpty()
                .isEqualTo(sorted(query.replace("<table>", twin)));
    }

    private static List<String> changes(String table, long after) {
        return sorted("SELECT " + ROW
                + " FROM (SELECT * EXCEPT (_commit_version, _commit_timestamp), dense_rank() OVER (ORDER BY _commit_version)"
                + " FROM table_changes('" + table + "', " + (after + 1) + "))");
    }

    /** The rows that a stream gets when it is started, or resumed. */
    private static List<String> streamed(String table, Path checkpoints) throws Exception {
        List<String> rows = new ArrayList<>();
        VoidFunction2<Dataset<Row>, Long> collect =
                (batch, id) -> batch.selectExpr(ROW).collectAsList().forEach(row -> rows.add(row.getString(0)));
        session()
                .readStream()
                .option("skipChangeCommits", true)
                .table(table)
                .writeStream()
                .option("checkpointLocation", checkpoints.resolve(table).toString())
                .trigger(Trigger.AvailableNow())
                .foreachBatch(collect)
                .start()
                .awaitTermination();
        return rows.stream().sorted().toList();
    }

    private static List<String> sorted(String query) {
        return rows(query).stream().sorted().toList();
    }
}
