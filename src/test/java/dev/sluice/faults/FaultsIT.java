package dev.sluice.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.faults.Checker.Breach;
import dev.sluice.faults.Checker.Violation;
import dev.sluice.faults.History.Attempt;
import dev.sluice.testing.Api;
import dev.sluice.testing.TestSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Writers race on two replicas while every {@link Fault} strikes, round after round, until there are enough commits. The
 * seed fixes the faults and the writers' choices, but not their timing. {@code -Dfaults.commits} and {@code -Dfaults.seed}
 * make other runs, and {@code -Dfaults.seconds} bounds one.
 */
class FaultsIT {
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int COMMITS = Integer.getInteger("faults.commits", 1_000);
    private static final Duration LONGEST_RUN = Duration.ofSeconds(Long.getLong("faults.seconds", 3_600));

    /** Enough to crowd both replicas, so that commits share statements. */
    private static final int WRITERS = 32;

    private static final int TABLES = 64;

    private static Cluster cluster;
    private static TestSchema schema;

    private final AtomicInteger acknowledged = new AtomicInteger();
    private final AtomicBoolean writing = new AtomicBoolean(true);

    @BeforeAll
    static void start() throws IOException {
        cluster = new Cluster();
        cluster.start();
        schema = Api.at(cluster.replicas.get(0).url()).newSchema();
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
    }

    @Test
    void replicasThatStartTogetherMigrateOnce() throws Exception {
        List<String> applied = new ArrayList<>();
        try (Connection connection = cluster.database.dataSource().getConnection();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select script from flyway_schema_history where success")) {
            while (rows.next()) {
                applied.add(Path.of(rows.getString(1)).getFileName().toString());
            }
        }
        assertThat(applied).containsExactlyInAnyOrder(Path.of("db").toFile().list());
    }

    @Test
    void theGuaranteesHoldThroughEveryFault() throws Exception {
        List<Subject> subjects = new ArrayList<>();
        for (int table = 0; table < TABLES; table++) {
            subjects.add(Subject.create(schema, "t" + table));
        }

        Map<Fault, Integer> struck = writeUnderFaults(subjects);

        Writer reader = new Writer(cluster.urls(), SEED);
        List<Violation> violations = new ArrayList<>();
        for (Subject subject : subjects) {
            await("the server to publish the rest")
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> reader.load(subject).unpublished().isEmpty());
            violations.addAll(check(subject));
        }
        Map<Integer, Long> statuses = subjects.stream()
                .flatMap(subject -> subject.history().attempts.stream())
                .collect(Collectors.groupingBy(Attempt::status, TreeMap::new, Collectors.counting()));
        long shared = commitsInSharedStatements();
        System.out.printf(
                "Seed %d: %d commits, %d of them in shared statements, %d views, %d violations%n  sendings by status (0 is no reply): %s%n  faults: %s%n",
                SEED,
                acknowledged.get(),
                shared,
                subjects.stream()
                        .mapToInt(subject -> subject.history().views.size())
                        .sum(),
                violations.size(),
                statuses,
                struck);

        assertThat(violations.stream().limit(20)).isEmpty();
        assertThat(statuses).as("the faults and the races were felt").containsKeys(0, 200, 400, 409, 503);
        assertThat(acknowledged).hasValueGreaterThanOrEqualTo(COMMITS);
        assertThat(shared).isPositive();
        assertThat(cluster.databaseLink.lost()).isPositive();
    }

    /** What a failover to a standby that lags would do. */
    @Test
    void theCheckerCatchesADatabaseThatForgetsACommit() throws Exception {
        Subject subject = Subject.create(schema, "forgetful");
        Writer writer = new Writer(cluster.urls(), SEED);
        assertThat(writer.commit(subject, subject.stage(1, null), null)).isPresent();

        try (Connection connection = cluster.database.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    delete from commits where table_id = '%1$s';
                    update tables set latest_version = 0, published_version = 0, latest_timestamp = latest_timestamp - 1 where id = '%1$s'
                    """.formatted(subject.table().id()));
        }
        Files.deleteIfExists(subject.table().log().published(1));
        assertThat(writer.commit(subject, subject.stage(writer.load(subject).latest() + 1, null), null))
                .isPresent();

        assertThat(check(subject))
                .extracting(Violation::breach)
                .contains(Breach.ACKNOWLEDGED_TWICE, Breach.ACKNOWLEDGED_BUT_MISSING, Breach.LOAD_WENT_BACK);
    }

    private Map<Fault, Integer> writeUnderFaults(List<Subject> subjects) throws Exception {
        Random random = new Random(SEED);
        Map<Fault, Integer> struck = new EnumMap<>(Fault.class);
        ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
        List<Future<?>> writers = new ArrayList<>();
        try {
            random.longs(WRITERS).forEach(seed -> writers.add(threads.submit(() -> write(subjects, seed))));
            long deadline = System.nanoTime() + LONGEST_RUN.toNanos();
            List<Fault> round = new ArrayList<>();
            while (writing.get()
                    && System.nanoTime() < deadline
                    && (acknowledged.get() < COMMITS || struck.size() < Fault.values().length)) {
                if (round.isEmpty()) {
                    round.addAll(List.of(Fault.values()));
                }
                awaitProgress();
                Fault fault = round.remove(random.nextInt(round.size()));
                fault.strike(cluster, random);
                struck.merge(fault, 1, Integer::sum);
            }
            awaitProgress();
        } finally {
            writing.set(false);
            threads.shutdown();
            for (Future<?> writer : writers) {
                writer.get();
            }
        }
        return struck;
    }

    /** After each fault, commits must flow again by themselves. */
    private void awaitProgress() {
        int target = acknowledged.get() + Math.max(100, COMMITS / 40);
        await("commits to resume")
                .atMost(Duration.ofMinutes(2))
                .until(() -> acknowledged.get() >= target || !writing.get());
    }

    private Void write(List<Subject> subjects, long seed) throws InterruptedException {
        try {
            Writer writer = new Writer(cluster.urls(), seed);
            while (writing.get()) {
                acknowledged.addAndGet(writer.writeSome(subjects));
            }
            return null;
        } finally {
            writing.set(false);
        }
    }

    private static long commitsInSharedStatements() throws SQLException {
        try (Connection connection = cluster.database.dataSource().getConnection();
                Statement statement = connection.createStatement();
                ResultSet sum = statement.executeQuery(
                        "select sum(size) from (select count(*) as size from commits group by xmin::text) each where size > 1")) {
            sum.next();
            return sum.getLong(1);
        }
    }

    private static List<Violation> check(Subject subject) throws SQLException, IOException {
        return Checker.check(subject.history(), Outcome.of(subject.table(), cluster.database));
    }
}
