package dev.sluice.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;

/** Assertions on error replies. Each {@code mentions} is a piece of text, in any case, that the message must hold. */
public final class Refusals {
    private Refusals() {}

    /** {@code type} is Delta v1's error type or the classic error code. */
    public static void assertRefused(Response reply, int status, String type, String... mentions) {
        assertThat(typeOf(error(reply, status, mentions))).as(reply.asString()).isEqualTo(type);
    }

    /** A 400 for bad input, in any dialect. */
    public static void assertInvalid(Response reply, String... mentions) {
        assertThat(typeOf(error(reply, 400, mentions)))
                .as(reply.asString())
                .isIn("BadRequestException", "InvalidParameterValueException", "INVALID_ARGUMENT");
    }

    private static JsonNode error(Response reply, int status, String... mentions) {
        assertThat(reply.statusCode()).as("status of %.500s", reply.asString()).isEqualTo(status);
        JsonNode body = Json.parse(reply.asString());
        JsonNode error = body.has("error") ? body.get("error") : body;
        assertThat(error.path("code").asInt(status)).isEqualTo(status);
        for (String mention : mentions) {
            assertThat(error.path("message").asText()).containsIgnoringCase(mention);
        }
        return error;
    }

    private static String typeOf(JsonNode error) {
        return error.path(error.has("type") ? "type" : "error_code").asText();
    }
}
