package dev.sluice.identity;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class PrincipalsTest {
    private final Api admin = Authenticated.admin();

    @Test
    void anAwkwardNameComesBackAsSent() {
        String name = Api.uniqueName("repo:o/r \"ü\" a,b\\'%41+@example.com");
        String group = Api.uniqueName("NULL, \"x\" /team");
        ok(create(object("name", name, "groups", array(group, "NULL", group))));
        JsonNode read = ok(admin.sluice().get("/principals/{name}", name));
        assertThat(read.get("name").asText()).isEqualTo(name);
        assertThat(read.get("groups")).isEqualTo(array("NULL", group));
        String token = ok(admin.sluice().post("/principals/{name}/tokens", name))
                .get("token")
                .asText();
        assertThat(ok(admin.as(token).sluice().get("/me")))
                .isEqualTo(object("name", name, "groups", array("NULL", group), "administrator", false));
    }

    @Test
    void badRequestsNameTheirFault() {
        for (String name : List.of("", " a", "a\nb", "..", "x".repeat(256))) {
            assertInvalid(create(object("name", name)), "name");
        }
        assertInvalid(create(object("name", "a", "groups", "g")), "groups", "array");
        assertInvalid(create(object("name", "a", "disabled", true)), "disabled");
        assertInvalid(create(object("name", "a", "issuer", "https://id.example")), "subject");
        assertInvalid(admin.sluice().body(object("disable", true)).patch("/principals/admin"), "disabled");
        assertRefused(admin.sluice().get("/principals/{name}", "no\0body"), 404, "NotFoundException");
        assertRefused(admin.sluice().post("/principals/nobody/tokens"), 404, "NotFoundException", "nobody");
        assertRefused(
                admin.sluice().body(object("disabled", true)).patch("/principals/nobody"), 404, "NotFoundException");
    }

    @Test
    void principalsAndGroupsShareOneNamespace() {
        String group = Api.uniqueName("group");
        TestUser user = TestUser.create(admin, group);
        for (String taken : List.of(user.name(), group, "admin", "sluice")) {
            assertRefused(create(object("name", taken)), 409, "AlreadyExistsException", taken);
        }
        String name = Api.uniqueName("user");
        assertRefused(
                create(object("name", name, "groups", array(user.name()))),
                409,
                "AlreadyExistsException",
                "is a principal");
        assertRefused(create(object("name", name, "groups", array(name))), 409, "AlreadyExistsException");
        ok(create(object("name", name)));
    }

    @Test
    void aGrantToAnUnknownNameIsNeverInheritedByALaterPrincipal() {
        String name = Api.uniqueName("late");
        String catalog = admin.newCatalog();
        ok(TestUser.change(admin, "catalog", catalog, object("principal", name, "add", array("MANAGE"))));
        assertRefused(create(object("name", name)), 409, "AlreadyExistsException", "group");
        // The grant goes with the catalog, and that frees the name.
        ok(admin.classic().delete("/catalogs/" + catalog));
        ok(create(object("name", name)));

        String owner = Api.uniqueName("owner");
        ok(admin.classic().body(object("owner", owner)).patch("/permissions/catalog/" + admin.newCatalog()));
        assertRefused(create(object("name", owner)), 409, "AlreadyExistsException", "group");
    }

    @Test
    void pagesHoldEveryPrincipalOnce() {
        TestUser.create(admin);
        TestUser.create(admin);
        JsonNode all = ok(admin.sluice().get("/principals")).get("principals");
        JsonNode first = ok(admin.sluice().get("/principals?max-results=2"));
        JsonNode rest = ok(admin.sluice()
                .queryParam("page-token", first.get("next-page-token").asText())
                .get("/principals"));
        assertThat(first.get("principals")).hasSize(2);
        assertThat(first.withArrayProperty("principals").addAll(rest.withArrayProperty("principals")))
                .isEqualTo(all);
    }

    @Test
    void administratorsAreMadeAndUnmadeButTheFirstStays() {
        TestUser user = TestUser.create(admin);
        String path = "/principals/" + user.name();
        assertRefused(
                user.api().sluice().body(object("administrator", true)).patch(path), 403, "PermissionDeniedException");
        ok(admin.sluice().body(object("administrator", true)).patch(path));
        TestUser.create(user.api());
        assertInvalid(
                user.api().sluice().body(object("disabled", true)).patch("/principals/admin"), "first administrator");
        assertInvalid(
                user.api().sluice().body(object("administrator", false)).patch("/principals/admin"),
                "first administrator");
        ok(admin.sluice().body(object("administrator", false)).patch(path));
        assertRefused(user.api().sluice().get("/principals"), 403, "PermissionDeniedException", "administrator");
    }

    @Test
    void aDisabledPrincipalIsRefusedUntilItIsEnabled() {
        TestUser user = TestUser.create(admin);
        user.disable();
        assertRefused(user.api().sluice().get("/me"), 401, "NotAuthorizedException", "disabled");
        ok(admin.sluice().body(object("disabled", false)).patch("/principals/" + user.name()));
        ok(user.api().sluice().get("/me"));
    }

    private Response create(JsonNode request) {
        return admin.sluice().body(request).post("/principals");
    }
}
