package dev.sluice.faults;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.faults.Checker.Breach;
import dev.sluice.faults.Checker.Violation;
import dev.sluice.faults.Client.Reply;
import dev.sluice.faults.History.Attempt;
import dev.sluice.postgres.embedded.Standby;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import dev.sluice.testing.Updates;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Writers race on two replicas while every {@link Fault} strikes, round after round, until there are enough commits. The
 * seed fixes the faults and the writers' choices, but not their timing. {@code -Dfaults.commits} and {@code -Dfaults.seed}
 * make other runs, and {@code -Dfaults.seconds} bounds one. The same writers also go on through a failover and through
 * the restore of a dump.
 */
class FaultsIT {
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int COMMITS = Integer.getInteger("faults.commits", 1_000);
    private static final Duration MAX_RUN = Duration.ofSeconds(Long.getLong("faults.seconds", 3_600));

    private static final int TABLES = 64;

    /** Fewer, so that most of them are written while the standby or the dump falls behind. */
    private static final int TABLES_IN_A_FAILOVER = 16;

    private static final int COMMITS_BETWEEN_FAULTS = Math.max(100, COMMITS / 40);

    /** A step that loses the database or brings one back. */
    private interface Step {
        void run() throws IOException;
    }

    @AutoClose
    private final Cluster cluster = new Cluster();

    private final Random random = new Random(SEED);
    private final Writer observer = new Writer(cluster.urls(), SEED);
    private final List<Subject> subjects = new ArrayList<>();

    FaultsIT() throws IOException {}

    @Test
    void replicasThatStartTogetherMigrateOnce() {
        cluster.start();

        assertThat(Jdbc.column(cluster.primary(), "select script from flyway_schema_history where success"))
                .map(script -> Path.of(script).getFileName().toString())
                .containsExactlyInAnyOrder(Path.of("db").toFile().list());
    }

    @Test
    void theGuaranteesHoldThroughEveryFault() throws Exception {
        start(TABLES);

        Writers writers = new Writers(subjects, () -> new Writer(cluster.urls(), random.nextLong()));
        Map<Fault, Integer> struck;
        try (writers) {
            struck = strikeRepeatedly(writers);
        }

        List<Violation> violations = checkOncePublished();
        Map<Integer, Long> statuses = subjects.stream()
                .flatMap(subject -> subject.history().attempts.stream())
                .collect(Collectors.groupingBy(Attempt::status, TreeMap::new, Collectors.counting()));
        long shared = commitsInSharedStatements();
        System.out.printf(
                "Seed %d: %d commits, %d of them in shared statements, %d views, %d violations%n  sendings by status (0 is no reply): %s%n  faults: %s%n",
                SEED,
                writers.acknowledged(),
                shared,
                subjects.stream()
                        .mapToInt(subject -> subject.history().views.size())
                        .sum(),
                violations.size(),
                statuses,
                struck);

        assertThat(violations.stream().limit(20)).isEmpty();
        assertThat(statuses).as("the faults and the races were felt").containsKeys(0, 200, 400, 409, 503);
        assertThat(writers.acknowledged()).isGreaterThanOrEqualTo(COMMITS);
        assertThat(shared).isPositive();
        assertThat(cluster.databaseLink.lost()).isPositive();
    }

    @Test
    @Tag("full")
    void promotingASynchronousStandbyLosesNothing() throws Exception {
        Standby standby = cluster.addStandby();
        standby.makeSynchronous();
        start(TABLES_IN_A_FAILOVER);

        try (Writers writers = new Writers(subjects, () -> new Writer(cluster.urls(), random.nextLong()))) {
            writers.awaitCommits(COMMITS_BETWEEN_FAULTS);
            standby.cutOff();
            writers.awaitThat(
                    "commits that only the primary has",
                    () -> !Jdbc.column(cluster.primary(), """
                    select pid from pg_stat_activity where wait_event = 'SyncRep' and query like '%file_name%'
                    """).isEmpty());
            cluster.databaseControl.crash();
            standby.promote();
            writers.awaitCommits(COMMITS_BETWEEN_FAULTS);
        }

        assertThat(checkOncePublished().stream().limit(20)).isEmpty();
        JsonNode recovery = recover();
        assertThat(recovery.get("recovered")).isEmpty();
        assertThat(recovery.get("failed")).isEmpty();
    }

    @Test
    @Tag("full")
    void promotingAnAsynchronousStandbyLosesNothingThatWasPublished() throws Exception {
        Standby standby = cluster.addStandby();

        goBackAndRecover(standby::cutOff, cluster.databaseControl::crash, standby::promote);
    }

    @Test
    @Tag("full")
    void restoringAnOlderDumpLosesNothingThatWasPublished() throws Exception {
        Dump dump = new Dump(cluster.database);

        goBackAndRecover(dump::take, dump::dropDatabase, dump::restore);
    }

    @Test
    void noReplicaGivesAStaleAnswerBeforeOrAfterAFailover() throws Exception {
        Standby standby = cluster.addStandby();
        cluster.replicas.forEach(Authenticated::require);
        cluster.start();
        List<String> urls = cluster.replicas.stream().map(ServerProcess::url).toList();
        Api admin = cluster.api().as(Authenticated.ADMIN_TOKEN);
        StaleReads.assertNone(admin, urls);

        ManagedTable table = admin.newSchema().managedTable("orders");
        TestUser user = TestUser.create(admin).reaching(table.schema(), "CREATE TABLE");
        Api second = Api.at(urls.get(1));
        JsonNode kept = table.updateRequest(Updates.setComment("Kept"));
        String position = Jdbc.column(cluster.primary(), "select pg_current_wal_flush_lsn()")
                .get(0);
        await("the standby to catch up")
                .atMost(Duration.ofMinutes(1))
                .until(() -> !Jdbc.column(
                                cluster.primary(),
                                "select pid from pg_stat_replication where flush_lsn >= '" + position + "'")
                        .isEmpty());
        standby.cutOff();
        user.grant("table", table.fullName(), "SELECT");
        ok(table.update(Updates.setComment("Lost")));
        for (int repeat = 0; repeat < 3; repeat++) {
            ok(table.via(second.as(user.token())).load());
            assertThat(table.via(second.as(Authenticated.ADMIN_TOKEN)).load().asString())
                    .contains("Lost");
        }
        cluster.databaseControl.crash();
        standby.promote();

        // As many changes as were lost, so that any counter is back at the value that the second replica has seen.
        onceReachable(() -> TestUser.change(
                admin, "table", table.fullName(), object("principal", "others", "add", List.of("SELECT"))));
        ok(onceReachable(() -> table.send(kept)));
        assertThat(onceReachable(table.via(second.as(Authenticated.ADMIN_TOKEN))::load)
                        .asString())
                .contains("Kept");
        assertThat(onceReachable(table.via(second.as(user.token()))::load).statusCode())
                .isEqualTo(403);
        StaleReads.assertNone(admin, urls);
    }

    /** What a failover to a standby that lags would do. */
    @Test
    void theCheckerCatchesADatabaseThatForgetsACommit() throws Exception {
        start(1);
        Subject subject = subjects.get(0);
        Writer writer = new Writer(cluster.urls(), SEED);
        assertThat(writer.commit(subject, subject.stage(1, null), null)).isPresent();

        Jdbc.execute(cluster.primary(), """
                delete from commits where table_id = '%1$s';
                update tables set latest_version = 0, published_version = 0, latest_timestamp = latest_timestamp - 1 where id = '%1$s'
                """.formatted(subject.table().id()));
        Files.deleteIfExists(subject.table().log().published(1));
        assertThat(writer.commit(subject, subject.stage(writer.load(subject).latest() + 1, null), null))
                .isPresent();

        assertThat(check(subject))
                .extracting(Violation::breach)
                .contains(Breach.ACKNOWLEDGED_TWICE, Breach.ACKNOWLEDGED_BUT_MISSING, Breach.LOAD_WENT_BACK);
    }

    private void start(int tables) throws IOException {
        cluster.start();
        TestSchema schema = cluster.api().newSchema();
        for (int table = 0; table < tables; table++) {
            subjects.add(Subject.create(schema, "t" + table));
        }
    }

    /** After each fault, commits must flow again by themselves. */
    private Map<Fault, Integer> strikeRepeatedly(Writers writers) throws InterruptedException {
        Map<Fault, Integer> struck = new EnumMap<>(Fault.class);
        long deadline = System.nanoTime() + MAX_RUN.toNanos();
        List<Fault> round = new ArrayList<>();
        while (System.nanoTime() < deadline
                && (writers.acknowledged() < COMMITS || struck.size() < Fault.values().length)) {
            if (round.isEmpty()) {
                round.addAll(List.of(Fault.values()));
            }
            writers.awaitCommits(COMMITS_BETWEEN_FAULTS);
            Fault fault = round.remove(random.nextInt(round.size()));
            fault.strike(cluster, random);
            struck.merge(fault, 1, Integer::sum);
        }
        writers.awaitCommits(COMMITS_BETWEEN_FAULTS);
        return struck;
    }

    /** The servers and the writers run throughout, while the database is replaced by an older copy of itself. */
    private void goBackAndRecover(Step fixCopy, Step loseDatabase, Step useCopy) throws Exception {
        start(TABLES_IN_A_FAILOVER);
        Map<Subject, NavigableMap<Long, String>> publishedAtLoss = new HashMap<>();
        try (Writers writers =
                new Writers(subjects, () -> Writer.ofADatabaseThatGoesBack(cluster.urls(), random.nextLong()))) {
            writers.awaitCommits(COMMITS_BETWEEN_FAULTS);
            fixCopy.run();
            awaitPublishingOfNewCommits(writers);
            loseDatabase.run();
            awaitOutage(writers);
            for (Subject subject : subjects) {
                publishedAtLoss.put(subject, subject.published());
            }
            useCopy.run();

            List<String> behind = assertTablesThatAreBehindRefuseCommits(publishedAtLoss);
            JsonNode recovery = recover();
            assertThat(recovery.get("failed")).isEmpty();
            assertThat(recovery.get("unregistered")).isEmpty();
            assertThat(recovery.get("recovered").findValuesAsText("table-id")).containsAll(behind);
            writers.awaitCommits(COMMITS_BETWEEN_FAULTS);
        }

        for (Subject subject : subjects) {
            long next = observer.load(subject).latest() + 1;
            assertThat(observer.commit(subject, subject.stage(next, null), null))
                    .isPresent();
        }
        for (Subject subject : subjects) {
            awaitPublished(subject);
            Outcome outcome = Outcome.of(subject, cluster.primary());
            assertThat(Checker.checkRecovery(subject.history(), publishedAtLoss.get(subject), outcome))
                    .isEmpty();
        }
    }

    /** Waits until half of the tables have published a version that does not exist yet. */
    private void awaitPublishingOfNewCommits(Writers writers) throws InterruptedException {
        List<Path> nextVersions = new ArrayList<>();
        for (Subject subject : subjects) {
            nextVersions.add(
                    subject.table().log().published(observer.load(subject).latest() + 1));
        }
        writers.awaitThat(
                "new commits to be published",
                () -> nextVersions.stream().filter(Files::exists).count() >= subjects.size() / 2);
    }

    /** Waits until the writers have had many timeouts or replies of 5xx, by when nobody is still publishing from the lost database. */
    private void awaitOutage(Writers writers) {
        long before = undecidedAttempts();
        writers.awaitThat("the outage to be felt", () -> undecidedAttempts() >= before + 50);
    }

    private long undecidedAttempts() {
        return subjects.stream()
                .flatMap(subject -> subject.history().attempts.stream())
                .filter(attempt -> attempt.status() == 0 || attempt.status() >= 500)
                .count();
    }

    /** Returns the ids of those tables. */
    private List<String> assertTablesThatAreBehindRefuseCommits(
            Map<Subject, NavigableMap<Long, String>> publishedAtLoss) throws InterruptedException {
        List<String> behind = new ArrayList<>();
        for (Subject subject : subjects) {
            long next = observer.load(subject).latest() + 1;
            if (publishedAtLoss.get(subject).containsKey(next)) {
                Reply reply = observer.propose(subject, subject.stage(next, null), null);
                assertThat(reply.status()).as("%s", reply).isEqualTo(400);
                assertThat(reply.body()).contains("POST /api/sluice/v1/recover");
                behind.add(subject.table().id());
            }
        }
        assertThat(behind)
                .as("tables whose published commits the copy lacks")
                .hasSizeGreaterThanOrEqualTo(subjects.size() / 2);
        return behind;
    }

    private JsonNode recover() {
        return ok(onceReachable(() -> cluster.api().sluice().body(object()).post("/recover")));
    }

    /** The pool may still hold a connection to the lost database, which costs a 503. */
    private static Response onceReachable(Callable<Response> request) {
        return await("a reply from the new database")
                .atMost(Duration.ofMinutes(1))
                .until(request, reply -> reply.statusCode() != 503);
    }

    private long commitsInSharedStatements() {
        return Long.parseLong(Jdbc.column(cluster.primary(), """
                select coalesce(sum(size), 0) from (select count(*) as size from commits group by xmin::text) each where size > 1
                """).get(0));
    }

    private List<Violation> checkOncePublished() throws SQLException, IOException {
        List<Violation> violations = new ArrayList<>();
        for (Subject subject : subjects) {
            awaitPublished(subject);
            violations.addAll(check(subject));
        }
        return violations;
    }

    private void awaitPublished(Subject subject) {
        await("the server to publish the rest")
                .atMost(Duration.ofMinutes(1))
                .until(() -> observer.load(subject).unpublished().isEmpty());
    }

    private List<Violation> check(Subject subject) throws SQLException, IOException {
        return Checker.check(subject.history(), Outcome.of(subject, cluster.primary()));
    }
}
