package dev.sluice.rest;

import static dev.sluice.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.sluice.testing.Api;
import dev.sluice.testing.ContractFilter;
import dev.sluice.testing.OpenApiDocument;
import dev.sluice.testing.OpenApiDocument.Operation;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.ConfigProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class OpenApiDocumentTest {
    private static final String CATALOG = Api.CLASSIC + "/catalogs/unity";

    @Inject
    BeanManager beans;

    private OpenApiDocument document;

    @BeforeEach
    void download() {
        document = OpenApiDocument.servedAt(Api.local().url());
    }

    @Test
    void describesExactlyTheRoutesThatExist() {
        List<String> routes = beans.getBeans(Object.class).stream()
                .<Class<?>>map(Bean::getBeanClass)
                .distinct()
                .filter(type -> type.getName().startsWith("dev.sluice.")
                        && !type.getName().startsWith("dev.sluice.console.")
                        && type.isAnnotationPresent(Path.class))
                .flatMap(type -> Stream.of(type.getMethods()).flatMap(method -> routesOf(type, method)))
                .toList();

        assertThat(document.operations()).map(Operation::toString).containsExactlyInAnyOrderElementsOf(routes);
    }

    @Test
    void statesTheServersVersion() {
        assertThat(document.root().at("/info/version").asText())
                .isEqualTo(ConfigProvider.getConfig().getValue("quarkus.application.version", String.class));
    }

    @ParameterizedTest
    @CsvSource({
        "'', */*, yaml",
        "'', application/json, json",
        "?format=JSON, */*, json",
        ".json, */*, json",
        ".yaml, application/json, yaml",
        ".yml, */*, yaml"
    })
    void isServedInEitherFormat(String suffix, String accept, String format) throws IOException {
        Response reply = RestAssured.given().accept(accept).get(Api.local().url() + "/q/openapi" + suffix);

        ObjectMapper mapper = format.equals("json") ? new ObjectMapper() : new YAMLMapper();
        assertThat(reply.contentType()).startsWith("application/" + format);
        assertThat(mapper.readTree(reply.asString()).get("paths").size())
                .isEqualTo(document.root().get("paths").size());
    }

    @Test
    void namesItsMethods() {
        RestAssured.options(Api.local().url() + "/q/openapi").then().header("Allow", "GET, HEAD, OPTIONS");
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(document.root().findParents("$ref"))
                .isNotEmpty()
                .filteredOn(reference -> document.resolve(reference).isMissingNode())
                .isEmpty();
    }

    @Test
    void everyOperationHasItsOwnIdAndASummary() {
        assertThat(document.operations()).map(Operation::id).doesNotContain("").doesNotHaveDuplicates();
        assertThat(document.operations()).allMatch(operation -> operation.node().has("summary"));
    }

    @Test
    void everyOperationIsAStepOfTheStoryOrSaysWhatItNeeds() {
        assertThat(document.operations()).allSatisfy(operation -> {
            if (operation.node().has("x-step")) {
                assertThat(operation.parameters())
                        .allMatch(parameter -> parameter.has("example")
                                || !parameter.path("required").asBoolean());
            } else {
                assertThat(operation.node().path("description").asText())
                        .as(operation.id())
                        .contains("Not a step of the story");
            }
        });
    }

    /** After a reload, Swagger UI has lost the parameters that a path gives to all its operations. */
    @Test
    void noPathHasParametersOfItsOwn() {
        assertThat(document.root().get("paths")).isNotEmpty().noneMatch(path -> path.has("parameters"));
    }

    @Test
    void everyExampleBodyFitsItsSchema() {
        assertThat(document.operations())
                .filteredOn(operation -> operation.jsonRequest().has("example"))
                .isNotEmpty()
                .allSatisfy(operation -> {
                    JsonNode body = operation.jsonRequest();
                    assertThat(document.violations(body.get("schema"), body.get("example")))
                            .isEmpty();
                });
    }

    @Test
    void theFilterNoticesEachKindOfDeparture() {
        ObjectNode good = object("id", UUID.randomUUID(), "name", "unity", "properties", object(), "created_at", 1);
        check(CATALOG, 200, good);

        assertThatThrownBy(() -> check(CATALOG, 200, good.deepCopy().put("created_at", "1")))
                .hasMessageContaining("integer expected");
        assertThatThrownBy(() -> check(CATALOG, 200, good.deepCopy().putNull("comment")))
                .hasMessageContaining("string expected");
        assertThatThrownBy(() -> check(CATALOG, 200, good.deepCopy().without("name")))
                .hasMessageContaining("required property 'name'");
        assertThatThrownBy(() -> check(CATALOG, 200, good.deepCopy().put("colour", "red")))
                .hasMessageContaining("'colour' is not defined");
        assertThatThrownBy(() -> check(CATALOG, 201, good)).hasMessageContaining("no such reply");
        assertThatThrownBy(() -> check("/api/undescribed", 200, good)).hasMessageContaining("no such reply");
        assertThatThrownBy(
                        () -> check(CATALOG, 500, object("error_code", "INTERNAL", "message", "java.io.IOException")))
                .hasMessageContaining("internals");
    }

    private void check(String path, int status, JsonNode body) {
        new ContractFilter(document).check("GET", path, status, "application/json", body.toString());
    }

    private static Stream<String> routesOf(Class<?> resource, Method method) {
        String path = Stream.of(resource.getAnnotation(Path.class), method.getAnnotation(Path.class))
                .filter(Objects::nonNull)
                .map(Path::value)
                .collect(Collectors.joining("/", "/", ""))
                .replace(":.+}", "}")
                .replaceAll("/+", "/");
        return Stream.of(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(verb -> verb.value() + " " + path);
    }
}
