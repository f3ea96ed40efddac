package dev.sluice.testing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.response.Response;
import java.io.UncheckedIOException;

/** JSON trees for request bodies, so that a test can start from a good body and spoil one field of it. */
public final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    /** An object from alternating keys and values. A value is a tree, null, or anything that Jackson can write. */
    public static ObjectNode object(Object... keysAndValues) {
        ObjectNode object = MAPPER.createObjectNode();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.set((String) keysAndValues[i], tree(keysAndValues[i + 1]));
        }
        return object;
    }

    public static ArrayNode array(Object... elements) {
        ArrayNode array = MAPPER.createArrayNode();
        for (Object element : elements) {
            array.add(tree(element));
        }
        return array;
    }

    public static JsonNode parse(String json) {
        try {
            return MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The body of a reply that must have been a 200. */
    public static JsonNode ok(Response reply) {
        if (reply.statusCode() != 200) {
            throw new AssertionError("Expected 200 but got " + reply.statusCode() + ": " + reply.asString());
        }
        return parse(reply.asString());
    }

    private static JsonNode tree(Object value) {
        return value instanceof JsonNode node ? node : MAPPER.valueToTree(value);
    }
}
