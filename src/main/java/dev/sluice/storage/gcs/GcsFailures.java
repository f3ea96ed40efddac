package dev.sluice.storage.gcs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.api.client.http.HttpResponseException;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.storage.cloud.StoreFailures;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the failures of Google's APIs. */
final class GcsFailures {
    private GcsFailures() {}

    static CatalogException unavailable(Location location, IOException failure) {
        return failure instanceof HttpResponseException reply
                ? StoreFailures.replied(location, reply.getStatusCode(), field(reply, "/error/errors/0/reason"), reply)
                : StoreFailures.unreachable(location, failure);
    }

    /** The library wraps the reply of STS. */
    static CatalogException ofExchange(Location location, IOException failure) {
        return (failure.getCause() == null ? failure : failure.getCause()) instanceof HttpResponseException reply
                ? StoreFailures.noToken(
                        location,
                        "did not downscope the server's token",
                        reply.getStatusCode(),
                        field(reply, "/error"),
                        failure)
                : StoreFailures.unreachable(location, failure);
    }

    /** Null unless the reply is JSON with such a text. */
    private static @Nullable String field(HttpResponseException reply, String pointer) {
        try {
            return Json.MAPPER
                    .readTree(Objects.requireNonNullElse(reply.getContent(), ""))
                    .at(pointer)
                    .textValue();
        } catch (JsonProcessingException notJson) {
            return null;
        }
    }
}
