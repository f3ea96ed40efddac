package dev.sluice.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.OpenApiDocument;
import dev.sluice.testing.OpenApiDocument.Operation;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Without an example, Swagger UI makes one up from the schema, and shows every error as a 400. */
@QuarkusTest
class OpenApiErrorExamplesTest {
    @Test
    void everyErrorHasAnExampleOfItsOwnStatus() {
        OpenApiDocument document = OpenApiDocument.servedAt(Api.local().url());
        int errors = 0;
        for (Operation operation : document.operations()) {
            for (Map.Entry<String, JsonNode> reply :
                    operation.node().get("responses").properties()) {
                JsonNode body = document.resolve(reply.getValue()).at("/content/application~1json");
                if (!body.at("/schema/$ref").asText().endsWith("Error")) {
                    continue;
                }
                errors++;
                String where = operation + " " + reply.getKey();
                assertThat(body.has("example")).as(where).isTrue();
                assertThat(document.violations(body.get("schema"), body.get("example")))
                        .as(where)
                        .isEmpty();
                JsonNode code = body.at("/example/error/code");
                if (!code.isMissingNode() && !reply.getKey().equals("default")) {
                    assertThat(code.asText()).as(where).isEqualTo(reply.getKey());
                }
            }
        }
        assertThat(errors).isPositive();
    }
}
