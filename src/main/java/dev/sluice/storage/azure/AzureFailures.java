package dev.sluice.storage.azure;

import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.HttpHeaderName;
import dev.sluice.model.Location;
import dev.sluice.storage.cloud.StoreFailures;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads the SDK's exceptions. */
final class AzureFailures {
    private static final HttpHeaderName ERROR_CODE = HttpHeaderName.fromString("x-ms-error-code");

    private AzureFailures() {}

    /** The result of a call. The SDK reports a broken connection with any kind of unchecked exception. */
    static <T> T call(Location location, Supplier<T> call) {
        return callUnless(location, call).orElseThrow();
    }

    /** Nothing if the store answers with one of these error codes. A status alone can have several causes. */
    static <T> Optional<T> callUnless(Location location, Supplier<T> call, String... expectedCodes) {
        try {
            return Optional.of(call.get());
        } catch (HttpResponseException reply) {
            String code = reply.getResponse().getHeaderValue(ERROR_CODE);
            if (Arrays.asList(expectedCodes).contains(code)) {
                return Optional.empty();
            }
            throw StoreFailures.replied(location, reply.getResponse().getStatusCode(), code, reply);
        } catch (RuntimeException e) {
            throw StoreFailures.unreachable(location, e);
        }
    }
}
