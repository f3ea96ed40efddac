package dev.sluice.rest;

import static dev.sluice.testing.ExampleRequests.PLACEHOLDER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.ExampleRequests;
import dev.sluice.testing.Json;
import dev.sluice.testing.OpenApiDocument;
import dev.sluice.testing.OpenApiDocument.Operation;
import dev.sluice.testing.ServerProcess;
import io.restassured.response.Response;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Sends the examples in the order in which the OpenAPI UI shows them, to a first start without authentication. */
class OpenApiStoryIT {

    @Test
    void everyStepSucceedsAsItStands() {
        try (ServerProcess server = new ServerProcess().start()) {
            Api api = Api.at(server.url());
            OpenApiDocument document = OpenApiDocument.servedAt(server.url());
            List<String> tags = document.root().get("tags").findValuesAsText("name");
            List<Operation> story = document.operations().stream()
                    .filter(operation -> operation.node().has("x-step"))
                    .sorted(Comparator.<Operation>comparingInt(operation ->
                                    tags.indexOf(operation.node().at("/tags/0").asText()))
                            .thenComparingInt(
                                    operation -> operation.node().get("x-step").asInt()))
                    .toList();
            assertThat(story.get(0).id()).isEqualTo("loadTable");

            Map<String, Response> replies = new HashMap<>();
            for (Operation operation : story) {
                Response reply = ExampleRequests.send(api, operation, pastesFor(operation, replies));
                assertThat(reply.statusCode())
                        .as("%s: %s", operation.id(), reply.asString())
                        .isBetween(200, 204);
                replies.put(operation.id(), reply);
            }
        }
    }

    private static Map<String, String> pastesFor(Operation operation, Map<String, Response> replies) {
        JsonNode paste = operation.node().path("x-paste");
        if (paste.isMissingNode()) {
            return Map.of();
        }
        JsonNode source = Json.parse(replies.get(paste.get("from").asText()).asString());
        return Map.of(
                PLACEHOLDER,
                source.at(paste.get("id").asText()).asText(),
                "file:///paste/the/storage_location",
                source.path("location").asText());
    }
}
