package dev.sluice.export;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Location;
import dev.sluice.testing.Json;
import dev.sluice.testing.TestTable;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** The routes of one export, and its files if they are on disk. */
record TestExport(TestTable table, String name) {
    static TestExport create(TestTable table, String name, Object... fields) {
        TestExport export = new TestExport(table, name);
        ok(export.put(fields));
        return export;
    }

    static TestExport beside(TestTable table) {
        return create(table, "beside", "format", "delta");
    }

    Response put(Object... fields) {
        return table.schema().api().sluice().body(object(fields)).put(route());
    }

    Response get() {
        return table.schema().api().sluice().get(route());
    }

    Response delete() {
        return table.schema().api().sluice().delete(route());
    }

    JsonNode awaitState(String state) {
        return awaitStatus(status -> status.get("state").asText().equals(state));
    }

    JsonNode awaitStatus(Predicate<JsonNode> condition) {
        return await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(25))
                .pollInSameThread()
                .until(() -> ok(get()), condition);
    }

    TestExport current() {
        awaitState("CURRENT");
        return this;
    }

    Location location() {
        return Location.parse(ok(get()).get("location").asText());
    }

    Path folder() {
        return Path.of("/" + location().key());
    }

    Path commitFile(long version) {
        return folder().resolve("_delta_log/%020d.json".formatted(version));
    }

    /** The actions of one kind in an exported commit. */
    List<JsonNode> actions(long version, String kind) throws IOException {
        return Files.readAllLines(commitFile(version)).stream()
                .map(Json::parse)
                .filter(action -> action.has(kind))
                .map(action -> action.get(kind))
                .toList();
    }

    private String route() {
        return table.path() + "/exports/" + name;
    }
}
