package dev.sluice.http;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;

import dev.sluice.testing.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Without authentication, as a browser would call on a foreign page's behalf. */
@QuarkusTest
class SameOriginTest {
    private final Api api = Api.local();

    @Test
    void aForeignOriginChangesNothing() {
        String name = Api.uniqueName("forged");
        for (String origin :
                List.of("https://pages.example", "null", "http://localhost:1", api.url() + ".pages.example")) {
            Response reply = api.classic()
                    .header("Origin", origin)
                    .contentType("text/plain")
                    .body(object("name", name).toString())
                    .post("/catalogs");
            assertRefused(reply, 403, "PERMISSION_DENIED", "Origin");
        }
        ok(api.classic()
                .header("Origin", api.url())
                .header("Sec-Fetch-Site", "same-origin")
                .body(object("name", name))
                .post("/catalogs"));
    }

    @Test
    void aNameThatAPageCouldRepointIsRefused() {
        for (String host : List.of(
                "pages.example",
                "pages.example:8080",
                "localhost.pages.example",
                "127.0.0.1.pages.example",
                "intranet")) {
            assertRefused(
                    api.sluice().header("Host", host).get("/me"),
                    403,
                    "PermissionDeniedException",
                    "SLUICE_AUTH_ALLOWED_HOSTS");
        }
        for (String host : List.of("LOCALHOST:9", "127.0.0.1", "[::1]:8080")) {
            ok(api.sluice().header("Host", host).get("/me"));
        }
    }

    @Test
    void anotherSiteMayLinkToTheDocumentationButNotToTheApi() {
        assertRefused(
                api.sluice().header("Sec-Fetch-Site", "cross-site").get("/me"),
                403,
                "PermissionDeniedException",
                "another site");
        api.request()
                .header("Sec-Fetch-Site", "cross-site")
                .get("/q/swagger-ui/")
                .then()
                .statusCode(200);
    }
}
