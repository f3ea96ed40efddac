package dev.sluice.rest;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Text;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.Provider;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveResourceInfo;
import org.jboss.resteasy.reactive.server.spi.ServerMessageBodyReader;
import org.jboss.resteasy.reactive.server.spi.ServerRequestContext;
import org.jspecify.annotations.Nullable;

/** Reads a request body as JSON whatever its declared type, since people forget the header with curl. */
@Provider
@Consumes({MediaType.APPLICATION_JSON, MediaType.WILDCARD})
public final class JsonBodyReader implements ServerMessageBodyReader<JsonValue> {
    /** Without this one, Quarkus would read the resource method's annotations by reflection for every request. */
    @Override
    public boolean isReadable(
            Class<?> type, Type genericType, ResteasyReactiveResourceInfo method, MediaType mediaType) {
        return type == JsonValue.class;
    }

    @Override
    public boolean isReadable(Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
        return type == JsonValue.class;
    }

    @Override
    public JsonValue readFrom(
            Class<JsonValue> type,
            Type genericType,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, String> headers,
            InputStream body)
            throws IOException {
        return read(body, mediaType.getParameters().get(MediaType.CHARSET_PARAMETER));
    }

    @Override
    public JsonValue readFrom(
            Class<JsonValue> type, Type genericType, MediaType mediaType, ServerRequestContext request)
            throws IOException {
        return read(request.getInputStream(), mediaType.getParameters().get(MediaType.CHARSET_PARAMETER));
    }

    public static JsonValue read(InputStream body, @Nullable String charset) throws IOException {
        try {
            // Jackson detects the Unicode encodings itself, and skips their byte-order marks.
            JsonNode tree = charset == null || charset.toLowerCase(Locale.ROOT).startsWith("utf")
                    ? Json.MAPPER.readTree(body)
                    : Json.MAPPER.readTree(
                            new InputStreamReader(body, named(charset).newDecoder()));
            requireStorable(tree, new ArrayDeque<>());
            return JsonValue.root(tree);
        } catch (StreamConstraintsException e) {
            throw Json.overLimit("The request body", e);
        } catch (JsonProcessingException e) {
            throw ErrorKind.MALFORMED_REQUEST.error("The request body is not valid JSON" + explanation(e) + ".", e);
        } catch (CharConversionException | CharacterCodingException e) {
            throw ErrorKind.MALFORMED_REQUEST.error(
                    "The request body is not valid text in its encoding. Send UTF-8.", e);
        }
    }

    private static Charset named(String charset) {
        try {
            return Charset.forName(charset);
        } catch (IllegalArgumentException e) {
            throw ErrorKind.MALFORMED_REQUEST.error(
                    "The charset " + Text.quote(charset) + " is unknown. Send UTF-8.", e);
        }
    }

    /** The parser's first clause says what is wrong; the rest of its message names its own classes and settings. */
    private static String explanation(JsonProcessingException failure) {
        JsonLocation at = failure.getLocation();
        String cause = failure.getOriginalMessage().split(":| \\(", 2)[0];
        return (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()) + ": "
                + Text.quote(cause);
    }

    private static void requireStorable(JsonNode node, Deque<String> path) {
        if (node.isTextual()) {
            requireStorable(node.textValue(), path);
        } else if (node.isArray()) {
            node.forEach(element -> requireStorable(element, path));
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            path.addLast(field.getKey());
            requireStorable(field.getKey(), path);
            requireStorable(field.getValue(), path);
            path.removeLast();
        }
    }

    private static void requireStorable(String text, Deque<String> path) {
        if (!Text.isStorable(text)) {
            throw CatalogException.invalid("The field " + Text.quote(String.join(".", path))
                    + " holds a NUL character or half a surrogate pair.");
        }
    }
}
