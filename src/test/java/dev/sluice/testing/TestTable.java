package dev.sluice.testing;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.response.Response;
import java.time.Duration;

/** The Delta v1 calls on one table name. */
public class TestTable {
    private final TestSchema schema;
    private final String name;

    TestTable(TestSchema schema, String name) {
        this.schema = schema;
        this.name = name;
    }

    /** The same table through another server or as another caller. */
    public TestTable via(Api api) {
        return schema.via(api).table(name);
    }

    public TestSchema schema() {
        return schema;
    }

    public String name() {
        return name;
    }

    public String fullName() {
        return schema.fullName() + "." + name;
    }

    /** Relative to the root of Delta v1 or of Sluice's own API. */
    public String path() {
        return schema.path() + "/tables/" + name;
    }

    public String id() {
        return metadata().get("table-uuid").asText();
    }

    public String location() {
        return metadata().get("location").asText();
    }

    public String etag() {
        return metadata().get("etag").asText();
    }

    public JsonNode metadata() {
        return ok(load()).get("metadata");
    }

    /** Null if the property is not set. */
    public String property(String key) {
        return metadata().get("properties").path(key).textValue();
    }

    public long latestVersion() {
        return ok(load()).get("latest-table-version").asLong();
    }

    /** Waits until a load lists no commit. */
    public void awaitPublished() {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> ok(load()).get("commits").isEmpty());
    }

    public Response load() {
        return schema.api().delta().get(path());
    }

    public Response exists() {
        return schema.api().delta().head(path());
    }

    /** Sends these actions as they are, and writes no file. */
    public Response update(JsonNode... updates) {
        return send(updateRequest(updates));
    }

    public ObjectNode updateRequest(JsonNode... updates) {
        return object("requirements", array(Updates.assertUuid(id())), "updates", array((Object[]) updates));
    }

    public Response send(Object updateRequest) {
        return schema.api().delta().body(updateRequest).post(path());
    }

    public Response rename(String newName) {
        return schema.api().delta().body(object("new-name", newName)).post(path() + "/rename");
    }

    public Response credentials(String operation) {
        return schema.api().delta().queryParam("operation", operation).get(path() + "/credentials");
    }

    public Response delete() {
        return schema.api().delta().delete(path());
    }
}
