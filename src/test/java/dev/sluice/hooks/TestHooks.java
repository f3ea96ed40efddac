package dev.sluice.hooks;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The hook routes of one catalog, as one caller. */
public record TestHooks(Api api, String catalog) {
    public static final Path EXAMPLES = Path.of("examples", "hooks");

    public static TestHooks of(TestSchema schema) {
        return new TestHooks(schema.api(), schema.catalog());
    }

    /** An action file of one Lua hook named {@code check}. {@code on} is YAML. */
    public static String lua(String on, String script) {
        return "on: " + on + "\nhooks:\n  - id: check\n    type: lua\n    properties:\n      script: |\n"
                + script.indent(8);
    }

    /** An action file of one webhook named {@code call}. */
    public static String webhook(String on, String url) {
        return "on: " + on + "\nhooks: [{id: call, type: webhook, properties: {url: '" + url + "'}}]\n";
    }

    public static String example(String file) {
        try {
            return Files.readString(EXAMPLES.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Response commit(ManagedTable table, String userMetadata) {
        return table.propose(object("userMetadata", userMetadata), List.of()).send();
    }

    public RequestSpecification request() {
        return api.request().basePath(Api.SLUICE + "/catalogs/" + catalog);
    }

    public Response put(String path, String source) {
        return request()
                .contentType("application/octet-stream")
                .body(source.getBytes(StandardCharsets.UTF_8))
                .put(path);
    }

    public void save(String action, String source) {
        ok(put("/actions/" + action, source));
    }

    public JsonNode runs(String query) {
        return ok(request().get(query.isEmpty() ? "/runs" : "/runs?" + query)).get("runs");
    }

    public JsonNode run(JsonNode listed) {
        return ok(request().get("/runs/" + listed.get("id").asText()));
    }

    /** The newest run that matches, with its output, once there is one. */
    public JsonNode awaitRun(String query) {
        return run(await().atMost(Duration.ofSeconds(60))
                .pollInSameThread()
                .until(() -> runs(query), runs -> !runs.isEmpty())
                .get(0));
    }

    /** A dry run. The options are further fields of the request. */
    public JsonNode test(String action, TestTable table, Object... options) {
        ObjectNode body = object(options).put("schema", table.schema().name()).put("table", table.name());
        return ok(request().body(body).post("/actions/" + action + "/test"));
    }

    /** What a script prints in a dry run against the table's latest version, then its error if it has one. */
    public String evaluate(TestTable table, String script) {
        save("evaluated", lua("{post-commit: {tables: [none]}}", script));
        JsonNode hook = test("evaluated", table).at("/hooks/0");
        return (hook.get("output").asText() + hook.path("error").asText()).strip();
    }
}
