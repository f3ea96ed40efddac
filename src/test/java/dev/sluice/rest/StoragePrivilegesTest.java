package dev.sluice.rest;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Minio;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class StoragePrivilegesTest {
    private static final String LOCATION = "external_location";

    private final Api admin = Authenticated.admin();
    private final String name = Api.uniqueName("landing");
    private final String url = "file:///srv/" + name;
    private TestUser user;

    @BeforeEach
    void createUser() {
        user = TestUser.create(admin);
    }

    @Test
    void whatNoExternalLocationCoversIsClosedToAdministratorsToo() {
        assertDenied(admin.newSchema().register(url), "there is none");
        assertDenied(admin.createCatalogAt(url), "there is none");
        assertDenied(admin.pathCredentials(url, "READ"), "there is none");
    }

    @Test
    void eachUseOfALocationHasItsOwnPrivilege() {
        ok(location(admin, "url", url));
        TestSchema schema = admin.newSchema();
        user.reaching(schema, "CREATE TABLE").grant("metastore", "metastore", "CREATE CATALOG");
        TestSchema asUser = schema.via(user.api());

        assertDenied(user.api().pathCredentials(url + "/files", "READ"), "READ FILES");
        user.grant(LOCATION, name, "READ FILES");
        ok(user.api().pathCredentials(url + "/files", "READ"));
        assertDenied(user.api().pathCredentials(url + "0/files", "READ"), "there is none");
        assertDenied(user.api().pathCredentials(url + "/files", "READ_WRITE"), "WRITE FILES");
        user.grant(LOCATION, name, "WRITE FILES");
        ok(user.api().pathCredentials(url + "/files", "READ_WRITE"));

        assertDenied(asUser.register(url + "/t"), "CREATE EXTERNAL TABLE");
        user.revoke(LOCATION, name, "READ FILES", "WRITE FILES").grant(LOCATION, name, "CREATE EXTERNAL TABLE");
        ok(user.api().pathCredentials(url + "/t", "READ_WRITE"));
        ok(asUser.register(url + "/t"));

        assertDenied(user.api().createCatalogAt(url + "/managed"), "CREATE MANAGED STORAGE");
        user.grant(LOCATION, name, "CREATE MANAGED STORAGE");
        ok(user.api().createCatalogAt(url + "/managed"));
    }

    @Test
    void owningALocationOpensNoTableInIt() {
        ok(location(admin, "url", url));
        ok(admin.newSchema().register(url + "/sales/t"));
        ok(admin.classic().body(object("owner", user.name())).patch("/external-locations/" + name));

        ok(user.api().pathCredentials(url + "/other", "READ_WRITE"));
        assertRefused(user.api().pathCredentials(url + "/sales/t/part", "READ"), 403, "PermissionDeniedException");
        assertInvalid(user.api().pathCredentials(url + "/sales", "READ"), "holds a table");
    }

    @Test
    void pointingALocationAnywhereTakesTheUseOfItsCredential() {
        String onS3 = "s3://lake/" + name;
        ok(admin.createCredential(name, Minio.ROLE));
        assertDenied(location(user.api(), "url", onS3, "credential_name", name), "metastore");
        user.grant("metastore", "metastore", "CREATE EXTERNAL LOCATION");
        assertDenied(location(user.api(), "url", onS3, "credential_name", name), "storage credential");
        assertThat(listed("credentials")).doesNotContain(name);

        user.grant("credential", name, "CREATE EXTERNAL LOCATION");
        assertThat(listed("credentials")).containsExactly(name);
        assertDenied(location(user.api(), "url", url), "administrator");
        assertDenied(location(user.api(), "url", url, "credential_name", name), "administrator");
        ok(location(user.api(), "url", onS3, "credential_name", name));
        assertDenied(
                user.api().classic().body(object("url", url)).patch("/external-locations/" + name), "administrator");
        assertDenied(user.api().classic().body(object("comment", "mine")).patch("/credentials/" + name), "MANAGE");

        user.revoke("credential", name, "CREATE EXTERNAL LOCATION");
        ok(user.api()
                .classic()
                .body(object("comment", "mine", "url", onS3, "credential_name", name))
                .patch("/external-locations/" + name));
        assertDenied(
                user.api().classic().body(object("url", onS3 + "0")).patch("/external-locations/" + name),
                "storage credential");
    }

    @Test
    void aListingShowsTheLocationsThatTheCallerHasAPrivilegeOn() {
        ok(location(admin, "url", url));
        assertThat(listed("external-locations")).isEmpty();
        user.grant(LOCATION, name, "WRITE FILES");
        assertThat(listed("external-locations")).containsExactly(name);
    }

    private List<String> listed(String path) {
        return ok(user.api().classic().get("/" + path)).findValuesAsText("name");
    }

    private Response location(Api caller, Object... fields) {
        return caller.classic().body(object(fields).put("name", name)).post("/external-locations");
    }

    private static void assertDenied(Response reply, String mention) {
        assertThat(reply.statusCode()).as(reply.asString()).isEqualTo(403);
        assertThat(reply.asString()).contains(mention);
    }
}
