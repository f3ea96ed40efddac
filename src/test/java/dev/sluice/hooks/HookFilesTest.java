package dev.sluice.hooks;

import static dev.sluice.hooks.TestHooks.lua;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.OpenApiDocument;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(HooksProfile.class)
class HookFilesTest extends WithHooks {
    private static final String BY_PATH =
            "on: pre-commit\nhooks:\n- id: check\n  type: lua\n  properties:\n    script_path: lib/check.lua\n";

    @Test
    void aFileComesBackAsSaved() {
        String source = "# Grüße & 100% 😀\n" + lua("pre-commit", "print('a+b')");
        hooks.save("first.yaml", "\uFEFF" + source.replace("\n", "\r\n"));

        assertThat(hooks.request().get("/actions/first.yaml").asString()).isEqualTo(source);
        assertThat(ok(hooks.request().get("/actions")).findValuesAsText("author"))
                .containsExactly("admin");
        hooks.request().delete("/actions/first.yaml").then().statusCode(204);
        hooks.request().delete("/actions/first.yaml").then().statusCode(404);
    }

    @Test
    void aFileSentAsAFormIsStillAFile() throws Exception {
        String source = "print(1 + 1 & 2, '%20=')";
        HttpRequest likeCurl = HttpRequest.newBuilder(
                        URI.create(admin.url() + Api.SLUICE + "/catalogs/" + schema.catalog() + "/scripts/s.lua"))
                .header("Authorization", "Bearer " + Authenticated.ADMIN_TOKEN)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .PUT(HttpRequest.BodyPublishers.ofString(source))
                .build();

        HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(likeCurl, HttpResponse.BodyHandlers.discarding());

        assertThat(hooks.request().get("/scripts/s.lua").asString()).isEqualTo(source);
    }

    @Test
    void aSavedScriptIsInForceAtOnceAndStaysWhileItIsUsed() {
        assertInvalid(hooks.put("/actions/a", BY_PATH), "Line 6", "no script 'lib/check.lua'");
        ok(hooks.put("/scripts/lib/check.lua", "return"));
        hooks.save("a", BY_PATH);
        orders.commit();

        ok(hooks.put("/scripts/lib/check.lua", "\nerror('changed')"));
        assertInvalid(orders.propose().send(), "lib/check.lua:2: changed");

        assertThat(hooks.request().get("/scripts/lib/check.lua").asString()).isEqualTo("\nerror('changed')");
        assertInvalid(hooks.request().delete("/scripts/lib/check.lua"), "The action 'a' runs this script");
        hooks.request().delete("/actions/a").then().statusCode(204);
        hooks.request().delete("/scripts/lib/check.lua").then().statusCode(204);
        assertThat(ok(hooks.request().get("/scripts")).get("scripts")).isEmpty();
    }

    @Test
    void aBadFileLeavesTheOldOneInForce() {
        hooks.save("a", lua("pre-commit", "error('old')"));

        assertInvalid(hooks.put("/actions/a", lua("pre-commit", "local a\nif then")), "Line 8: this is not valid Lua");
        assertInvalid(hooks.put("/actions/a", lua("pre-merge", "return")), "Line 1", "'pre-merge' is not an event");
        assertInvalid(hooks.put("/actions/a", " "), "empty");
        assertInvalid(hooks.put("/actions/a b", "x"), "letters, digits");
        assertInvalid(hooks.put("/scripts/s.lua", "\n\nend"), "s.lua:3:");
        hooks.put("/actions/a", "#".repeat(300_000)).then().statusCode(413);

        assertInvalid(orders.propose().send(), "old");
    }

    @Test
    void theExamplesOfTheApiDocumentWork() {
        JsonNode paths = OpenApiDocument.servedAt(admin.url()).root().get("paths");
        Function<String, String> example = route -> paths.get(Api.SLUICE + "/catalogs/{catalog}" + route)
                .at("/put/requestBody")
                .findValue("example")
                .asText();

        ok(hooks.put("/scripts/greet.lua", example.apply("/scripts/{path}")));
        hooks.save("greet", example.apply("/actions/{name}"));

        assertThat(hooks.test("greet", orders).at("/hooks/0/output").asText()).isEqualTo("orders is at version 0\n");
    }
}
