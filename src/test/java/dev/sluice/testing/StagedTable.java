package dev.sluice.testing;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.response.Response;

/** A managed table between staging and creation. {@link #request} starts as the least that the server requires. */
public final class StagedTable {
    private final TestSchema schema;
    private final JsonNode reply;
    private final ObjectNode request;

    StagedTable(TestSchema schema, String name, JsonNode reply) {
        this.schema = schema;
        this.reply = reply;
        request = object("name", name, "table-type", "MANAGED", "location", location(), "columns", Columns.standard());
        request.set("protocol", reply.get("required-protocol").deepCopy());
        request.set("properties", reply.get("required-properties").deepCopy());
        request.put("last-commit-timestamp-ms", System.currentTimeMillis());
    }

    public JsonNode reply() {
        return reply;
    }

    public String id() {
        return reply.get("table-id").asText();
    }

    public String location() {
        return reply.get("location").asText();
    }

    /** The body of the create. Changes to it also show in the version 0 that is written afterwards. */
    public ObjectNode request() {
        return request;
    }

    public StagedTable withColumns(JsonNode struct) {
        request.set("columns", struct);
        return this;
    }

    public StagedTable withProperty(String key, String value) {
        request.withObjectProperty("properties").put(key, value);
        return this;
    }

    public StagedTable withWriterFeatures(String... features) {
        request.withArray("/protocol/writer-features").addAll(Json.array((Object[]) features));
        return this;
    }

    public void writeVersionZero() {
        new LocalLog(location()).writeVersionZero(timestamp(), new LoggedMetadata(request).initialActions());
    }

    /** Writes version 0 and sends the create. */
    public Response tryCreate() {
        writeVersionZero();
        return schema.create(request);
    }

    public ManagedTable create() {
        ok(tryCreate());
        return new ManagedTable(schema, this);
    }

    long timestamp() {
        return request.path("last-commit-timestamp-ms").asLong();
    }
}
