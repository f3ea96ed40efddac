package dev.sluice.http;

import static dev.sluice.testing.Authenticated.ADMIN_TOKEN;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Refusals.assertRefused;
import static io.restassured.RestAssured.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.postgres.embedded.DatabaseControl;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Frozen;
import dev.sluice.testing.Json;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Metrics;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestUser;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One server with authentication, JSON logs and traces, that runs two requests at once and lets two more wait. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UnderStressIT {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final ExecutorService CALLERS = Executors.newCachedThreadPool();

    private static TestDatabase database;
    private static ServerProcess server;
    private static Collector collector;
    private static Api admin;

    private final ManagedTable table = admin.newSchema().managedTable("orders");

    @BeforeAll
    static void start() throws IOException {
        database = TestDatabase.start();
        collector = new Collector();
        server = Authenticated.server()
                .database(database)
                .env("QUARKUS_DATASOURCE_JDBC_URL", database.jdbcUrl() + "?socketTimeout=10")
                .env("SLUICE_OVERLOAD_RUNNING_REQUESTS", "2")
                .env("SLUICE_OVERLOAD_WAITING_REQUESTS", "2")
                .env("SLUICE_TRACING_ENDPOINT", collector.url())
                .env("OTEL_BSP_SCHEDULE_DELAY", "200")
                .env("QUARKUS_LOG_CONSOLE_JSON_ENABLED", "true")
                .start();
        admin = Api.at(server.url()).as(ADMIN_TOKEN);
    }

    @AfterAll
    static void stop() {
        CALLERS.shutdownNow();
        server.close();
        collector.close();
        database.close();
    }

    @Test
    void anOutageIsNeverARefusalAndEndsWithoutARestart() {
        Api reader = TestUser.create(admin).api();
        Proposal stored = table.commit();
        Proposal next = table.propose();
        DatabaseControl control = new DatabaseControl(database);

        control.stop();
        try {
            // With the database, these are 403, 404, 409, 200 and 200.
            assertRefused(table.via(reader).load(), 503, "InternalServerErrorException");
            assertRefused(table.schema().table("absent").load(), 503, "InternalServerErrorException");
            assertRefused(
                    admin.classic()
                            .body(object("name", table.schema().catalog()))
                            .post("/catalogs"),
                    503,
                    "UNAVAILABLE");
            assertRefused(stored.send(), 503, "CommitStateUnknownException");
            Response refused = next.send();
            assertRefused(refused, 503, "CommitStateUnknownException");
            assertProbes(503);
            assertThat(server.output().lines().map(Json::parse))
                    .filteredOn(line -> line.at("/mdc/requestId").asText().equals(refused.header(RequestIds.HEADER)))
                    .anySatisfy(line -> assertThat(line.get("message").asText()).contains(table.path(), "unavailable"));
        } finally {
            control.start();
        }

        await().atMost(PATIENCE).untilAsserted(() -> Json.ok(next.send()));
        table.via(reader).load().then().statusCode(403);
        assertProbes(200);
    }

    @Test
    void aDatabaseThatHangsIsGivenUpOn() throws Exception {
        Proposal proposal = table.propose();

        try (Frozen frozen = new Frozen(new DatabaseControl(database).processIds())) {
            assertRefused(CALLERS.submit(proposal::send).get(2, TimeUnit.MINUTES), 503, "CommitStateUnknownException");
        }

        await().atMost(PATIENCE).untilAsserted(() -> Json.ok(proposal.send()));
        assertThat(table.latestVersion()).isEqualTo(1);
    }

    @Test
    void overloadIsShedWhileProbesAnswerAndTheAdmittedFinish() throws Exception {
        Proposal proposal = table.propose();
        List<Future<Response>> admitted;

        try (Connection lock = blockLoads()) {
            admitted =
                    Stream.generate(() -> CALLERS.submit(table::load)).limit(4).toList();
            awaitGauge("sluice_requests_waiting", 2);

            Response shed = table.load();
            assertRefused(shed, 503, "InternalServerErrorException", "overloaded");
            assertThat(shed.header("Retry-After")).isEqualTo("1");
            assertRefused(proposal.send(), 503, "CommitStateUnknownException", "overloaded");
            assertRefused(admin.classic().get("/catalogs"), 503, "UNAVAILABLE", "overloaded");
            assertProbes(200);
            assertThat(Metrics.of(server.url()).sum("sluice_requests_shed_total"))
                    .isEqualTo(3);
        }

        for (Future<Response> load : admitted) {
            Json.ok(load.get());
        }
        Json.ok(proposal.send());
        awaitGauge("sluice_requests_running", 0);
    }

    @Test
    void aClientThatHangsUpDoesNotFreeThePlaceOfItsWork() throws Exception {
        try (Connection lock = blockLoads()) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
                socket.getOutputStream()
                        .write("GET %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n"
                                .formatted(Api.DELTA + table.path(), ADMIN_TOKEN)
                                .getBytes(StandardCharsets.US_ASCII));
                awaitGauge("sluice_requests_running", 1);
            }
            await().until(() -> Metrics.of(server.url()).sum("sluice_requests_seconds_count", "status=\"0\"") == 1);
            assertThat(Metrics.of(server.url()).sum("sluice_requests_running")).isEqualTo(1);
        }
        awaitGauge("sluice_requests_running", 0);
    }

    @Test
    void aRequestAndItsStatementJoinTheCallersTrace() {
        String traceId = "a-16-byte-trace!";
        String parent =
                "00-" + HexFormat.of().formatHex(traceId.getBytes(StandardCharsets.US_ASCII)) + "-0123456789abcdef-01";

        Response reply = admin.delta().header("traceparent", parent).get(table.path());

        await().untilAsserted(() ->
                assertThat(collector.received().split(traceId, -1)).hasSize(3));
        assertThat(collector.received())
                .contains(reply.header(RequestIds.HEADER), "GET " + Api.DELTA + "/catalogs/{catalog}", "postgresql")
                .doesNotContain(ADMIN_TOKEN);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aStopWaitsForTheRequestsInProgress() throws Exception {
        Proposal proposal = table.propose();
        Future<Response> commit;
        Future<Integer> exit;

        try (Connection lock = blockLoads()) {
            commit = CALLERS.submit(proposal::send);
            awaitGauge("sluice_requests_running", 1);
            exit = CALLERS.submit(server::stop);
            await().untilAsserted(() -> assertProbes(503));
            assertThat(exit).isNotDone();
        }

        Json.ok(commit.get());
        exit.get();
        assertThat(server.output()).contains("All HTTP requests complete").doesNotContain("Timed out");
    }

    /** Until the connection is closed. */
    private static Connection blockLoads() throws SQLException {
        Connection connection = database.dataSource().getConnection();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute("lock table namespaces");
        }
        return connection;
    }

    private static void awaitGauge(String name, double value) {
        await().untilAsserted(() ->
                assertThat(Metrics.of(server.url()).sum(name)).as(name).isEqualTo(value));
    }

    private static void assertProbes(int readiness) {
        when().get(server.url() + "/q/health/live").then().statusCode(200);
        when().get(server.url() + "/q/health/ready").then().statusCode(readiness);
    }
}
