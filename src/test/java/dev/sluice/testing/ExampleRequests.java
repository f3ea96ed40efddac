package dev.sluice.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.OpenApiDocument.Operation;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Sends an operation as the OpenAPI document shows it. */
public final class ExampleRequests {
    /** What an example has where a reader must paste an id. */
    public static final String PLACEHOLDER = "00000000-0000-0000-0000-000000000000";

    private ExampleRequests() {}

    public static Response send(Api caller, Operation operation) {
        return send(caller, operation, PLACEHOLDER);
    }

    public static Response send(Api caller, Operation operation, String pastedId) {
        return send(caller, operation, Map.of(PLACEHOLDER, pastedId));
    }

    /** With each key of the map replaced by its value. */
    public static Response send(Api caller, Operation operation, Map<String, String> pastes) {
        RequestSpecification request = caller.request();
        for (JsonNode parameter : operation.parameters()) {
            String name = parameter.get("name").asText();
            String example = pasted(exampleOf(parameter), pastes);
            if (parameter.get("in").asText().equals("path")) {
                request.pathParam(name, example);
            } else if (!example.isEmpty()) {
                request.queryParam(name, example);
            }
        }
        operation
                .node()
                .at("/requestBody/content")
                .propertyStream()
                .filter(content -> content.getValue().has("example"))
                .findFirst()
                .ifPresent(content -> {
                    JsonNode example = content.getValue().get("example");
                    String body = example.isTextual() ? example.asText() : example.toString();
                    request.contentType(content.getKey())
                            .body(pasted(body, pastes).getBytes(StandardCharsets.UTF_8));
                });
        return request.request(operation.method(), operation.path());
    }

    /** A required parameter without an example gets any value of its type. */
    public static String exampleOf(JsonNode parameter) {
        if (parameter.has("example") || !parameter.path("required").asBoolean()) {
            return parameter.path("example").asText();
        }
        return parameter.get("schema").path("type").asText().equals("integer") ? "1" : PLACEHOLDER;
    }

    private static String pasted(String example, Map<String, String> pastes) {
        return pastes.keySet().stream().reduce(example, (text, key) -> text.replace(key, pastes.get(key)));
    }
}
