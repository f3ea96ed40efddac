package dev.sluice.http;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.TestSchema.externalRequest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.hooks.TestHooks;
import dev.sluice.testing.Api;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.Metrics;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What one catalog can do to a server with 256 MB of heap, and to the other catalogs on it. */
@Tag("full")
class NoisyNeighbourIT {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.start();

    /** The long wait keeps a slow machine from turning a turn into a 503. */
    private static final ServerProcess SERVER = new ServerProcess()
            .database(DATABASE)
            .jvmOptions("-Xmx256m")
            .env("SLUICE_OVERLOAD_LONGEST_WAIT", "PT1M")
            .env("SLUICE_HOOKS_ALLOWED_HOSTS", "127.0.0.1");

    private final TestSchema noisy = Api.at(SERVER.url()).newSchema();

    @BeforeAll
    static void start() {
        SERVER.start();
    }

    @AfterAll
    static void stop() {
        try (SERVER) {
            assertThat(SERVER.output()).doesNotContain("OutOfMemoryError", "ERROR");
        }
    }

    @Test
    void createsThatWaitOnAHungHookLeaveOtherCatalogsTheirReadsAndWrites() {
        CountDownLatch release = new CountDownLatch(1);
        try (Receiver receiver = new Receiver()) {
            receiver.answer(request -> Receiver.after(release));
            TestHooks.of(noisy).save("hung", TestHooks.webhook("pre-create-table", receiver.url()));
            List<CompletableFuture<Integer>> creates = send(
                    130,
                    n -> request(Api.DELTA + noisy.path() + "/tables")
                            .POST(BodyPublishers.ofString(
                                    externalRequest("t" + n).toString())));
            awaitGauge("sluice_requests_in_hooks", 36);
            awaitGauge("sluice_requests_waiting", 22);

            TestSchema other = Api.at(SERVER.url()).newSchema();
            other.managedTable("orders").commit();
            other.table("orders").load().then().statusCode(200);
            noisy.listTables().then().statusCode(200);

            assertThat(creates).noneMatch(CompletableFuture::isDone);
            release.countDown();
            assertThat(creates).map(CompletableFuture::join).containsOnly(200);
        }
    }

    @Test
    void smallChunkedRequestsRunSideBySide() throws IOException {
        List<Socket> sockets = new ArrayList<>();
        for (int n = 0; n < 4; n++) {
            String body = object("name", Api.uniqueName("c")).toString();
            Socket socket = new Socket(InetAddress.getLoopbackAddress(), SERVER.port());
            sockets.add(socket);
            write(
                    socket,
                    "POST " + Api.CLASSIC + "/catalogs HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                            + "Transfer-Encoding: chunked\r\n\r\n" + Integer.toHexString(body.length()) + "\r\n" + body
                            + "\r\n");
        }

        awaitGauge("sluice_requests_running", 4);

        for (Socket socket : sockets) {
            try (socket) {
                write(socket, "0\r\n\r\n");
                assertThat(socket.getInputStream())
                        .asString(StandardCharsets.UTF_8)
                        .startsWith("HTTP/1.1 200");
            }
        }
    }

    @Test
    void largeChunkedRequestsTakeTurns() {
        String padding = "x".repeat(12 << 20);

        assertThat(send(
                        6,
                        n -> request(Api.DELTA + noisy.path() + "/tables")
                                .POST(BodyPublishers.fromPublisher(BodyPublishers.ofString(externalRequest("t" + n)
                                        .put("unknown", padding)
                                        .toString())))))
                .map(CompletableFuture::join)
                .containsOnly(200);
    }

    @Test
    void loadsOfALargeTableTakeTurns() {
        TestTable table = tableOf(10);

        assertThat(send(16, n -> request(Api.DELTA + table.path())))
                .map(CompletableFuture::join)
                .containsOnly(200);
    }

    @Test
    void aHundredLargeTablesAreListedAndDroppedAFewAtATime() {
        Jdbc.execute(DATABASE.dataSource(), """
                insert into tables
                select copy.* from tables t, generate_series(2, 100) n, jsonb_populate_record(t, jsonb_build_object(
                    'id', gen_random_uuid(), 'name', 't' || n, 'name_key', 't' || n, 'location', t.location || '-' || n)) copy
                where t.id = '%s'
                """.formatted(tableOf(3).id()));
        String listing = Api.CLASSIC + "/tables?schema_name=sales&catalog_name=" + noisy.catalog();

        assertThat(send(4, n -> request(listing + (n == 0 ? "" : "&max_results=1"))))
                .map(CompletableFuture::join)
                .containsOnly(200);
        assertThat(send(
                        1,
                        n -> request(Api.CLASSIC + "/catalogs/" + noisy.catalog() + "?force=true")
                                .DELETE()))
                .map(CompletableFuture::join)
                .containsOnly(200);
    }

    private TestTable tableOf(int mebibytes) {
        TestTable table = noisy.externalTable("large");
        Jdbc.execute(DATABASE.dataSource(), """
                update tables set revision = revision + 1, metadata_counter = metadata_counter + 1,
                    details = jsonb_set(details::jsonb, '{properties}', (
                        select jsonb_object_agg('k' || n, repeat('x', 1 << 20)) from generate_series(1, %d) n))
                where id = '%s'
                """.formatted(mebibytes, table.id()));
        return table;
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(SERVER.url() + path))
                .header("Content-Type", "application/json")
                .timeout(Duration.ofMinutes(2));
    }

    /** All at once. Each result is a status. */
    private static List<CompletableFuture<Integer>> send(int count, IntFunction<HttpRequest.Builder> request) {
        return IntStream.range(0, count)
                .mapToObj(n -> HTTP.sendAsync(request.apply(n).build(), BodyHandlers.discarding())
                        .thenApply(HttpResponse::statusCode))
                .toList();
    }

    private static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(StandardCharsets.US_ASCII));
    }

    private static void awaitGauge(String name, double value) {
        await().untilAsserted(() ->
                assertThat(Metrics.of(SERVER.url()).sum(name)).as(name).isEqualTo(value));
    }
}
