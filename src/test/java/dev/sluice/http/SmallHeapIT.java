package dev.sluice.http;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.nestedStructs;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.TestSchema.externalRequest;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Race;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.Updates;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each default limit, at its figure and far beyond it, in a server with 256 MB of heap. */
class SmallHeapIT {
    private static final int MIB = 1 << 20;

    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.start();

    private static final ServerProcess SERVER =
            new ServerProcess().database(DATABASE).jvmOptions("-Xmx256m");

    private final TestSchema schema = Api.at(SERVER.url()).newSchema();
    private final String tables = schema.path() + "/tables";

    @BeforeAll
    static void start() {
        SERVER.start();
    }

    @AfterAll
    static void stop() {
        try (SERVER) {
            assertThat(SERVER.output().lines())
                    .filteredOn(line -> line.contains("OutOfMemoryError") || line.contains("ERROR"))
                    .isEmpty();
        }
    }

    @Test
    void requestBody() {
        assertCreated("a", post(tables, padded("a", 16 * MIB)));
        assertRefused(post(tables, padded("b", 16 * MIB + 1)), 413, "BadRequestException", "16777216");
        assertRefused(post(tables, padded("b", 48 * MIB)), 413, "BadRequestException", "16777216");
    }

    @Test
    void requestBodyOfUnknownLength() throws Exception {
        assertThat(stream(padded("a", 16 * MIB))).isEqualTo(200);
        assertThat(stream(padded("b", 16 * MIB + 1))).isEqualTo(413);
    }

    @Test
    void bodiesOfTheSmallestValues() {
        for (String value : List.of("{}", "[]", "1", "1.5", "\"a\"", "{\"a\":{}}")) {
            String body = "{\"columns\":[" + (value + ",").repeat(15 * MIB / (value.length() + 1)) + "1]}";
            assertInvalid(post(tables, body), "limit");
        }
    }

    @Test
    void fieldsInASchema() {
        assertCreated("a", create("a", "columns", fields(50_000)));
        assertInvalid(create("b", "columns", fields(120_000)), "50000");
    }

    @Test
    void typeNesting() {
        assertCreated("a", create("a", "columns", nestedStructs(100)));
        assertInvalid(create("b", "columns", nestedStructs(300)), "100");
        assertInvalid(post(tables, "{\"columns\":" + "[".repeat(8 * MIB)), "nest");
    }

    @Test
    void propertiesPerTable() {
        assertCreated("a", create("a", "properties", properties("k", 10_000, 1_500)));
        assertInvalid(create("b", "properties", properties("k", 500_000, 1)), "10000");
    }

    @Test
    void oneValueOrComment() {
        assertCreated("a", create("a", "comment", "x".repeat(MIB)));
        assertCreated("b", create("b", "properties", properties("k", 1, MIB)));
        assertInvalid(create("c", "comment", "x".repeat(15 * MIB)), "1048576");
        assertInvalid(create("c", "properties", properties("k", 1, 15 * MIB)), "1048576");
    }

    @Test
    void aTablesWholeMetadata() {
        TestTable table = schema.externalTable("a");
        ObjectNode request = table.updateRequest(Updates.setProperties());
        ObjectNode update = request.withObject("/updates/0");

        update.set("updates", properties("k", 16, MIB - 1_024));
        assertCreated("a", post(table.path(), request.toString()));
        update.set("updates", properties("more", 15, MIB));
        assertInvalid(post(table.path(), request.toString()), "16777216");
    }

    @Test
    void locationLength() {
        String longest = (TestSchema.unusedLocation() + "/folder".repeat(200)).substring(0, 1_023) + "x";

        assertCreated("a", create("a", "location", longest));
        assertInvalid(create("b", "location", longest + "/x".repeat(7 * MIB)), "location-bytes");
    }

    @Test
    void largeRequestsThatArriveTogetherTakeTurns() {
        JsonNode properties = properties("k", 15, MIB);

        List<Integer> statuses =
                Race.run(6, n -> create("t" + n, "properties", properties).statusCode());

        assertThat(statuses).contains(200).isSubsetOf(200, 503);
    }

    /** Replies of this size are not held against the OpenAPI document, which would take longer than all the rest. */
    private static Response post(String path, String body) {
        return read(
                RestAssured.given().contentType("application/json").body(body).post(SERVER.url() + Api.DELTA + path));
    }

    /** A request keeps its place in the server until its reply has been taken. */
    private static Response read(Response reply) {
        assertThat(reply.asByteArray()).isNotEmpty();
        return reply;
    }

    private int stream(String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(SERVER.url() + Api.DELTA + tables))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.fromPublisher(BodyPublishers.ofString(body)))
                .build();
        return HttpClient.newHttpClient()
                .send(request, BodyHandlers.discarding())
                .statusCode();
    }

    private Response create(String table, String field, Object value) {
        return post(tables, externalRequest(table).setAll(object(field, value)).toString());
    }

    private void assertCreated(String table, Response reply) {
        assertThat(reply.statusCode())
                .as(() -> "%.300s".formatted(reply.asString()))
                .isEqualTo(200);
        assertThat(read(RestAssured.get(SERVER.url() + Api.DELTA + tables + "/" + table))
                        .statusCode())
                .isEqualTo(200);
    }

    private static String padded(String table, int bytes) {
        ObjectNode request = externalRequest(table).put("unknown", "");
        return request.put("unknown", "x".repeat(bytes - request.toString().length()))
                .toString();
    }

    private static JsonNode fields(int count) {
        return struct(
                IntStream.range(0, count).mapToObj(n -> field("c" + n, "long")).toArray(JsonNode[]::new));
    }

    private static JsonNode properties(String prefix, int count, int valueBytes) {
        ObjectNode properties = object();
        IntStream.range(0, count).forEach(n -> properties.put(prefix + n, "x".repeat(valueBytes)));
        return properties;
    }
}
