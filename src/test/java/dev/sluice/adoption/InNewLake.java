package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.TestSchema;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty schema, and a folder outside the server's storage for its tables. */
abstract class InNewLake {
    final Api api = Api.local();
    TestSchema schema;
    Path lake;

    @BeforeEach
    void createSchema(@TempDir Path folder) throws IOException {
        schema = api.newSchema();
        lake = folder.toRealPath();
    }

    /** The folder goes with the test, so its tables must not stay active. */
    @AfterEach
    void dropCatalog() {
        api.classic()
                .queryParam("force", true)
                .delete("/catalogs/" + schema.catalog())
                .then()
                .statusCode(200);
    }

    PathTable external() {
        return PathTable.external(schema, lake.resolve(Api.uniqueName("table")));
    }

    /** At version 1. */
    PathTable adopted() {
        PathTable table = external();
        ok(table.adopt());
        return table;
    }

    /** At version 1, and too long ago for the server to publish each commit before it replies. */
    PathTable adoptedLongAgo() throws IOException {
        PathTable table = adopted();
        Files.setLastModifiedTime(
                table.log().published(1), FileTime.from(Instant.now().minus(Duration.ofDays(2))));
        return table;
    }

    /** Returns the export's status once it has caught up. */
    JsonNode export(PathTable table, String name, Object... fields) {
        String route = table.table().path() + "/exports/" + name;
        ok(api.sluice().body(object(fields)).put(route));
        return await().atMost(Duration.ofSeconds(60))
                .until(
                        () -> ok(api.sluice().get(route)),
                        status -> List.of("CURRENT", "PINNED")
                                .contains(status.get("state").asText()));
    }

    JsonNode tasks(String tableId, String kind) {
        return ok(api.sluice().queryParams("kind", kind, "table-id", tableId).get("/tasks"))
                .get("tasks");
    }

    JsonNode watchOf(BucketTable orders) {
        return tasks(orders.table().id(), "adoption-watch").get(0);
    }

    JsonNode awaitDeadWatch(BucketTable orders) {
        return await().atMost(Duration.ofSeconds(60))
                .until(() -> watchOf(orders), task -> task.toString().contains("DEAD"));
    }

    static Path folderOf(JsonNode located) {
        return Path.of(URI.create(located.get("location").asText()));
    }
}
