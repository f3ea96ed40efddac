package dev.sluice.rest;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ClassicPatchTest extends InNewSchema {
    private final String name = Api.uniqueName("n");

    @Test
    void aPatchThatChangesNothingLeavesNoStamp() {
        post("/credentials", "name", name, "aws_iam_role", object("role_arn", "arn:aws:iam::123456789012:role/lake"));
        post("/external-locations", "name", name, "url", "file:///srv/" + name);

        for (String path : List.of(
                "/catalogs/" + schema.catalog(),
                "/schemas/" + schema.fullName(),
                "/credentials/" + name,
                "/external-locations/" + name)) {
            JsonNode before = ok(api.classic().get(path));
            awaitALaterTime(before);

            assertThat(patch(path)).isEqualTo(before);
            assertThat(patch(path, "new_name", before.get("name"), "owner", before.get("owner")))
                    .isEqualTo(before);
            assertThat(ok(api.classic().get(path))).isEqualTo(before);
            assertThat(updatedAt(patch(path, "comment", "new"))).isGreaterThan(updatedAt(before));
        }
    }

    @Test
    void aNewUrlAloneLeavesAStamp() {
        JsonNode before = post("/external-locations", "name", name, "url", "file:///srv/" + name);
        awaitALaterTime(before);

        assertThat(updatedAt(patch("/external-locations/" + name, "url", "file:///srv/moved/" + name)))
                .isGreaterThan(updatedAt(before));
    }

    @Test
    void permissionsTakeAnEmptyBodyButNotAMisspeltOne() {
        String path = "/permissions/schema/" + schema.fullName();

        assertThat(patch(path)).isEqualTo(ok(api.classic().get(path)));
        assertInvalid(api.classic().body(object("change", List.of())).patch(path), "changes");
    }

    @Test
    void aSchemasCommentAndItsCommentPropertyStayAlike() {
        String path = "/schemas/" + schema.catalog() + "." + name;

        assertComment(
                post("/schemas", "catalog_name", schema.catalog(), "name", name, "properties", object("comment", "x")),
                "x");
        assertComment(patch(path, "properties", object("comment", "y")), "y");
        assertComment(patch(path, "comment", "z"), "z");
        assertThat(patch(path, "properties", object("team", "web"))
                        .get("comment")
                        .asText())
                .isEqualTo("z");
        assertThat(patch(path, "comment", "w").get("properties")).isEqualTo(object("team", "web"));
    }

    private static void assertComment(JsonNode schema, String comment) {
        assertThat(schema.path("comment").asText()).isEqualTo(comment);
        assertThat(schema.at("/properties/comment").asText()).isEqualTo(comment);
    }

    private static void awaitALaterTime(JsonNode object) {
        await().until(() -> System.currentTimeMillis() > updatedAt(object));
    }

    private static long updatedAt(JsonNode object) {
        return object.get("updated_at").asLong();
    }

    private JsonNode post(String path, Object... fields) {
        return ok(api.classic().body(object(fields)).post(path));
    }

    private JsonNode patch(String path, Object... fields) {
        return ok(api.classic().body(object(fields)).patch(path));
    }
}
