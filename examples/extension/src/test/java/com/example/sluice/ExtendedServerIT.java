package com.example.sluice;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasKey;

import dev.sluice.testing.ServerProcess;
import io.restassured.http.ContentType;
import io.restassured.specification.RequestSpecification;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Starts the packaged server, whose first start makes the table unity.default.sample, and sends it requests. */
class ExtendedServerIT {
    private static final String CATALOGS = "/api/2.1/unity-catalog/catalogs";
    private static final String SAMPLE = "/api/2.1/unity-catalog/delta/v1/catalogs/unity/schemas/default/tables/sample";
    private static final ServerProcess SERVER = new ServerProcess();

    @BeforeAll
    static void start() {
        SERVER.start();
    }

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @Test
    void theAuthorizerRefusesADropInAProtectedCatalog() {
        request().delete(SAMPLE).then().statusCode(403).body(containsString("The catalog unity is protected."));

        request().get(SAMPLE).then().statusCode(200);
    }

    @Test
    void theAuthorizerAllowsADropElsewhere() {
        request().body(Map.of("name", "scratch")).post(CATALOGS).then().statusCode(200);

        request().delete(CATALOGS + "/scratch").then().statusCode(200);
    }

    @Test
    void theObserverRefusesANameThatIsNotInSnakeCase() {
        request()
                .body(Map.of("new-name", "MySample"))
                .post(SAMPLE + "/rename")
                .then()
                .statusCode(400)
                .body(containsString("snake case"));
    }

    @Test
    void theBackendWritesReportsToItsArchive() {
        String id = request().get(SAMPLE).path("metadata.table-uuid");
        Map<String, ?> report = Map.of("commit-report", Map.of("num-files-added", 7));

        request()
                .body(Map.of("table-id", id, "report", report))
                .post(SAMPLE + "/metrics")
                .then()
                .statusCode(204);

        assertThat(SERVER.dataDir().resolve("reports/" + id + ".jsonl"))
                .content()
                .contains("\"num-files-added\":7");
    }

    @Test
    void luaHooksRunFromTheLibraryJar() {
        String action = """
                on:
                  pre-rename-table:
                hooks:
                  - id: refuse
                    type: lua
                    properties:
                      script: error("Lua " .. "says no")
                """;
        request()
                .contentType("application/yaml")
                .body(action.getBytes(UTF_8))
                .put("/api/sluice/v1/catalogs/unity/actions/refuse")
                .then()
                .statusCode(200);

        request()
                .body(Map.of("new-name", "renamed"))
                .post(SAMPLE + "/rename")
                .then()
                .body(containsString("Lua says no"));
    }

    @Test
    void theApiDescriptionIsServed() {
        request().get("/q/openapi?format=json").then().body("paths", hasKey(CATALOGS));
    }

    private static RequestSpecification request() {
        return given().baseUri("http://127.0.0.1").port(SERVER.port()).contentType(ContentType.JSON);
    }
}
