package dev.sluice.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import io.restassured.response.Response;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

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

    /** A 401 from Delta v1 or Sluice's own API, with its challenge. */
    public static void assertUnauthenticated(Response reply, String... mentions) {
        assertRefused(reply, 401, "NotAuthorizedException", mentions);
        assertThat(reply.header("WWW-Authenticate")).startsWith("Bearer");
    }

    /** A refusal below the REST layer, where it is still an exception. */
    public static AbstractThrowableAssert<?, ? extends Throwable> assertFails(ErrorKind kind, ThrowingCallable call) {
        return assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        CatalogException.class,
                        failure -> assertThat(failure.kind()).isEqualTo(kind));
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
