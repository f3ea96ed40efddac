package dev.sluice.rest;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MetricsReportsTest extends InNewSchema {
    private ManagedTable table;

    @BeforeEach
    void createTable() {
        table = schema.managedTable("orders");
    }

    @Test
    void areReadBackNewestFirstAndChangeNothing() {
        JsonNode before = ok(table.load());
        ObjectNode first = object("num-files-added", 1, "num-bytes-added", 5_000_000_000L);
        ObjectNode second = histogram(array(0, 1024), array(3, 1), array(900, 4000));

        report(first).then().statusCode(204);
        report(second).then().statusCode(204);

        assertThat(reports(table).findValues("commit-report")).containsExactly(second, first);
        assertThat(reports(schema.managedTable("other"))).isEmpty();
        assertThat(ok(table.load())).isEqualTo(before);
    }

    @Test
    void onlyTheRecentOnesAreKept() {
        IntStream.rangeClosed(1, 105)
                .forEach(number ->
                        report(object("num-files-added", number)).then().statusCode(204));

        assertThat(reports(table).findValuesAsText("num-files-added"))
                .hasSize(100)
                .startsWith("105")
                .endsWith("6");
    }

    @Test
    void theReportItselfIsOptional() {
        send(object("table-id", table.id())).then().statusCode(204);
        send(object("table-id", table.id(), "report", object())).then().statusCode(204);
    }

    @Test
    void theIdMustBeThatOfTheNamedTable() {
        assertBreaksRule(send(object("table-id", schema.managedTable("other").id())), "table-id");
        assertInvalid(send(object()), "table-id");

        table.delete();
        assertRefused(report(object()), 404, "NoSuchTableException");
        assertRefused(api.sluice().get(table.path() + "/metrics"), 404, "NoSuchTableException");
    }

    @Test
    void impossibleFiguresAreRefused() {
        assertBreaksRule(report(object("num-rows-inserted", -1)), "num-rows-inserted");
        assertInvalid(report(object("num-rows-inserted", "many")), "num-rows-inserted");
        assertBreaksRule(report(histogram(array(0, 8), array(1), array(1, 1))), "file-counts");
        assertBreaksRule(report(histogram(array(0, 8), array(1, 1), null)), "total-bytes");
        assertBreaksRule(report(histogram(array(1, 8), array(1, 1), array(1, 1))), "sorted-bin-boundaries");
        assertBreaksRule(report(histogram(array(0, 8, 4), array(1, 1, 1), array(1, 1, 1))), "sorted-bin-boundaries");
        assertInvalid(report(histogram(array(0, 8), array(1, null), array(1, 1))), "file-counts");

        assertThat(reports(table)).isEmpty();
    }

    private static ObjectNode histogram(JsonNode boundaries, JsonNode counts, JsonNode bytes) {
        return object(
                "file-size-histogram",
                object("sorted-bin-boundaries", boundaries, "file-counts", counts, "total-bytes", bytes));
    }

    private Response report(JsonNode commitReport) {
        return send(object("table-id", table.id(), "report", object("commit-report", commitReport)));
    }

    private Response send(JsonNode body) {
        return api.delta().body(body).post(table.path() + "/metrics");
    }

    private JsonNode reports(TestTable of) {
        return ok(api.sluice().get(of.path() + "/metrics")).get("reports");
    }
}
