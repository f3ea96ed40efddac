package dev.sluice.rest;

import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.OpenApiDocument;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ConfigTest {
    private final Api api = Api.local();

    @Test
    void listsExactlyTheOtherDeltaRoutes() {
        List<String> described = OpenApiDocument.servedAt(api.url()).operations().stream()
                .filter(operation -> operation.path().startsWith(Api.DELTA)
                        && !operation.id().equals("getConfig"))
                .map(operation -> operation.toString().replace(Api.DELTA, "/v1"))
                .toList();

        assertThat(ok(config(api.newCatalog(), "1.0")).get("endpoints"))
                .map(JsonNode::asText)
                .hasSize(11)
                .containsExactlyInAnyOrderElementsOf(described);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "1.7", "1.1,2.3", "2.3, 1.0"})
    void settlesOnTheVersionThatBothSpeak(String offered) {
        assertThat(ok(config(api.newCatalog(), offered)).get("protocol-version").asText())
                .isEqualTo("1.0");
    }

    @Test
    void namesItsVersionWhenThereIsNoneInCommon() {
        assertRefused(config(api.newCatalog(), "0.9,2.0"), 400, "InvalidParameterValueException", "1.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "one", "1.x", "99999999999999999999.0"})
    void refusesMalformedVersions(String offered) {
        assertInvalid(config(api.newCatalog(), offered), "protocol-versions");
    }

    @Test
    void needsBothParametersAndARealCatalog() {
        assertInvalid(api.delta().get("/config?protocol-versions=1.0"), "catalog");
        assertInvalid(api.delta().get("/config?catalog=" + api.newCatalog()), "protocol-versions");
        assertRefused(config("nowhere", "1.0"), 404, "NoSuchCatalogException", "nowhere");
    }

    private Response config(String catalog, String versions) {
        return api.delta()
                .queryParams("catalog", catalog, "protocol-versions", versions)
                .get("/config");
    }
}
