package dev.sluice.rest;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Race;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ExternalLocationsTest extends InNewSchema {
    private static final String ROLE = "arn:aws:iam::123456789012:role/lake";

    private final String name = Api.uniqueName("Landing");
    private final String url = "s3://landing/" + name;

    @Test
    void aCredentialKeepsTheExternalIdThatTheServerMade() {
        JsonNode role = object("role_arn", ROLE, "external_id", "chosen");
        JsonNode created = ok(post("/credentials", "name", name, "purpose", "STORAGE", "aws_iam_role", role));
        String externalId = created.at("/aws_iam_role/external_id").asText();
        assertThat(externalId)
                .hasSize(36)
                .isNotEqualTo(ok(credential(name + "2"))
                        .at("/aws_iam_role/external_id")
                        .asText());
        assertThat(ok(api.classic().get("/credentials/" + name.toUpperCase(Locale.ROOT))))
                .isEqualTo(created);

        JsonNode changed = ok(patch(
                "/credentials/" + name,
                "new_name",
                name + "3",
                "comment",
                "c",
                "owner",
                "stewards",
                "aws_iam_role",
                object("role_arn", ROLE + "2")));
        assertThat(changed.get("aws_iam_role")).isEqualTo(object("role_arn", ROLE + "2", "external_id", externalId));
        assertThat(changed.get("owner").asText()).isEqualTo("stewards");
        assertThat(((ObjectNode) changed).remove("warnings").toString()).contains("stewards");
        assertThat(ok(api.classic().get("/credentials/" + name + "3"))).isEqualTo(changed);
        assertRefused(api.classic().get("/credentials/" + name), 404, "NOT_FOUND", name);
        assertRefused(patch("/credentials/" + name + "3", "new_name", name + "2"), 409, "ALREADY_EXISTS");
    }

    @Test
    void badRequestsNameTheirFault() {
        assertInvalid(post("/credentials", "name", name), "aws_iam_role");
        assertInvalid(
                post("/credentials", "name", name, "aws_iam_role", object("role_arn", "lake")), "role_arn", "ARN");
        assertInvalid(
                post("/credentials", "name", name, "purpose", "SERVICE", "aws_iam_role", object("role_arn", ROLE)),
                "purpose");
        assertInvalid(api.classic().get("/credentials?purpose=SERVICE"), "purpose");
        assertInvalid(post("/external-locations", "name", name, "url", url), "credential_name");
        assertRefused(location(name, url), 404, "NOT_FOUND", "storage credential");
        ok(credential(name));
        assertRefused(credential(name.toLowerCase(Locale.ROOT)), 409, "ALREADY_EXISTS");
        assertInvalid(location(name, url + "/*"), "url");
        assertInvalid(location(name, url + "/" + "x".repeat(1024)), "limit");
        assertInvalid(patch("/credentials/" + name, "owner", ""), "owner");
    }

    @Test
    void aLocationFollowsItsCredentialAndOutlivesItOnlyByForce() {
        ok(credential(name));
        JsonNode created = ok(location(name, url.replace("s3:", "s3a:") + "/"));
        assertThat(created.get("url").asText()).isEqualTo(url);
        assertThat(ok(api.classic().get("/external-locations/" + name))).isEqualTo(created);
        assertRefused(location(name, url), 409, "ALREADY_EXISTS");

        ok(patch("/credentials/" + name, "new_name", name + "2"));
        assertThat(ok(patch("/external-locations/" + name, "comment", "c"))
                        .get("credential_name")
                        .asText())
                .isEqualTo(name + "2");
        assertRefused(api.classic().delete("/credentials/" + name + "2"), 400, "FAILED_PRECONDITION", "force");
        ok(api.classic().delete("/credentials/" + name + "2?force=true"));
        assertThat(ok(api.classic().get("/external-locations/" + name)).has("credential_name"))
                .isFalse();

        JsonNode next = ok(credential(name));
        assertThat(ok(patch("/external-locations/" + name, "credential_name", name))
                        .get("credential_id"))
                .isEqualTo(next.get("id"));
    }

    @Test
    void theServersOwnManagedIdentityIsNeverNamedByAccident() {
        assertInvalid(
                post("/credentials", "name", name, "azure_managed_identity", object("access_connector_id", "x")),
                "managed_identity_id");
        assertThat(ok(post("/credentials", "name", name, "azure_managed_identity", object()))
                        .get("azure_managed_identity"))
                .isEqualTo(object("managed_identity_id", ""));
    }

    @Test
    void listingsPageInTheOrderOfNames() {
        for (String each : List.of(name + "b", name + "a", name + "C")) {
            ok(credential(each));
            ok(post("/external-locations", "name", each, "url", url + each, "credential_name", each));
        }
        for (String path : List.of("credentials", "external-locations")) {
            List<String> names = new ArrayList<>();
            String token = "";
            do {
                JsonNode page = ok(api.classic()
                        .queryParams("max_results", 2, "page_token", token)
                        .get("/" + path));
                names.addAll(page.get(path.replace('-', '_')).findValuesAsText("name"));
                token = page.path("next_page_token").asText();
            } while (!token.isEmpty());
            assertThat(names).doesNotHaveDuplicates().containsSequence(name + "a", name + "b", name + "C");
        }
    }

    @Test
    void locationsNeitherNestNorLieInsideTablesOrManagedStorage() {
        ok(credential(name));
        ok(location(name, url + "/t1"));
        for (String overlapping : List.of(url, url + "/t1", url + "/t1/below")) {
            assertInvalid(location(name + "2", overlapping), "overlaps another external location");
        }
        ok(location(name + "2", url + "/t10"));
        assertInvalid(patch("/external-locations/" + name + "2", "url", url + "/t1/below"), "overlaps");

        ok(schema.register(url + "/table"));
        ok(api.createCatalogAt(url + "/root"));
        for (String inside : List.of(
                url + "/table/below",
                url + "/root/tables",
                schema.stage("staged").location())) {
            assertInvalid(location(name + "3", inside), "inside");
        }
        ok(location(name + "3", url + "/table"));
    }

    @Test
    void aLocationInUseKeepsCoveringWhatUsesIt() {
        ok(credential(name));
        ok(location(name, url + "/a"));
        ok(schema.register(url + "/a/b/table"));
        assertRefused(patch("/external-locations/" + name, "url", url + "/c"), 400, "FAILED_PRECONDITION", "new URL");
        ok(patch("/external-locations/" + name, "url", url + "/a/b"));
        assertRefused(api.classic().delete("/external-locations/" + name), 400, "FAILED_PRECONDITION", "force");
        ok(api.classic().delete("/external-locations/" + name + "?force=true"));

        ok(location(name, url + "/root"));
        String catalog = ok(api.createCatalogAt(url + "/root")).get("name").asText();
        assertRefused(api.classic().delete("/external-locations/" + name), 400, "FAILED_PRECONDITION", "storage root");
        ok(api.classic().delete("/catalogs/" + catalog));
        ok(api.classic().delete("/external-locations/" + name));
    }

    @Test
    void storageRootsMayBeSharedButTheirTablesOverlapNothing() {
        ok(api.createCatalogAt(url + "/a"));
        ok(api.createCatalogAt(url + "/a"));
        ok(api.createCatalogAt(url + "/a/team"));
        ok(api.createCatalogAt(url + "/b/tables/c"));
        ok(schema.register(url + "/d/tables/t"));
        for (String root : List.of(
                url + "/a/tables",
                url + "/b",
                url + "/d",
                url + "/d/tables/t/below",
                schema.stage("staged").location())) {
            assertInvalid(api.createCatalogAt(root), "overlaps");
        }
    }

    @Test
    void ofRacingClaimsThatOverlapOneWins() {
        ok(credential(name));
        for (int round = 0; round < 10; round++) {
            String place = url + "/" + round;
            String prefix = name + round + "_";
            assertThat(Race.run(
                            4,
                            runner -> location(prefix + runner, place + "/nested".repeat(runner))
                                    .statusCode()))
                    .containsExactlyInAnyOrder(200, 400, 400, 400);
            assertThat(Race.run(
                            2,
                            runner -> (runner == 0
                                            ? api.createCatalogAt(place + "r")
                                            : schema.register(place + "r/tables/t"))
                                    .statusCode()))
                    .containsExactlyInAnyOrder(200, 400);
        }
    }

    private Response credential(String called) {
        return api.createCredential(called, ROLE);
    }

    private Response location(String called, String at) {
        return post("/external-locations", "name", called, "url", at, "credential_name", name);
    }

    private Response post(String path, Object... fields) {
        return api.classic().body(object(fields)).post(path);
    }

    private Response patch(String path, Object... fields) {
        return api.classic().body(object(fields)).patch(path);
    }
}
