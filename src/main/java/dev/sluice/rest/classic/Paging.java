package dev.sluice.rest.classic;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.model.Text;
import dev.sluice.rest.Query;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The paging parameters of a listing. Without a size it holds everything, since some clients never ask for a second page. */
public record Paging(
        @QueryParam("max_results") @Nullable String maxResults,
        @QueryParam("page_token") @Nullable String pageToken) {
    private static final String TOKEN_PREFIX = "after:";

    /** The key that this page starts after. */
    String afterKey() {
        if (pageToken == null || pageToken.isEmpty()) {
            return "";
        }
        try {
            String token = new String(Base64.getUrlDecoder().decode(pageToken), StandardCharsets.UTF_8);
            if (token.startsWith(TOKEN_PREFIX) && Text.isStorable(token)) {
                return token.substring(TOKEN_PREFIX.length());
            }
        } catch (IllegalArgumentException e) {
            throw foreignToken(pageToken);
        }
        throw foreignToken(pageToken);
    }

    /** Streams one page, so that memory does not grow with its length. */
    <T> Response page(String field, Iterator<T> entries, Function<T, String> key, Function<T, ?> wire) {
        long size = Query.count("max_results", maxResults, 0);
        // The first batch is fetched while a failure can still be answered with a status.
        boolean any = entries.hasNext();
        StreamingOutput body = output -> {
            // Not closed on failure: that would complete the JSON, and pass a cut listing off as whole.
            JsonGenerator json =
                    Json.MAPPER.createGenerator(output).disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
            json.writeStartObject();
            json.writeArrayFieldStart(field);
            String lastKey = "";
            boolean more = any;
            for (long written = 0; more && (size == 0 || written < size); written++) {
                T entry = entries.next();
                json.writeObject(wire.apply(entry));
                lastKey = key.apply(entry);
                more = entries.hasNext();
            }
            json.writeEndArray();
            if (more) {
                json.writeStringField(
                        "next_page_token",
                        Base64.getUrlEncoder()
                                .withoutPadding()
                                .encodeToString((TOKEN_PREFIX + lastKey).getBytes(StandardCharsets.UTF_8)));
            }
            json.writeEndObject();
            json.flush();
        };
        return Response.ok(body, MediaType.APPLICATION_JSON_TYPE).build();
    }

    private static CatalogException foreignToken(String token) {
        return CatalogException.invalid(
                "page_token must be the next_page_token of an earlier page, but is " + Text.quote(token) + ".");
    }
}
