package dev.sluice.http;

import dev.sluice.model.ErrorKind;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;

/** Answers a request without reading its body. */
public final class EarlyRefusal {
    private static final long SMALL_BODY_BYTES = 256 * 1024;
    /** How long the rest of a large body is discarded. A client that is still sending would miss the reply otherwise. */
    private static final Duration LINGER = Duration.ofSeconds(3);

    private EarlyRefusal() {}

    public static void send(RoutingContext context, ErrorKind kind, String message) {
        if (mayBeLarge(context.request())) {
            sendAndClose(context, kind, message);
        } else {
            ErrorReply.send(context, kind, message);
            context.request().resume();
        }
    }

    /** An HTTP/2 connection stays open, because other requests share it. */
    public static void sendAndClose(RoutingContext context, ErrorKind kind, String message) {
        HttpServerRequest request = context.request();
        if (request.version() != HttpVersion.HTTP_2) {
            context.response().putHeader("Connection", "close");
            context.vertx()
                    .setTimer(LINGER.toMillis(), timer -> request.connection().close());
        }
        ErrorReply.send(context, kind, message);
        request.resume();
    }

    static boolean mayBeLarge(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null) {
            return Long.parseLong(length) > SMALL_BODY_BYTES;
        }
        // HTTP/2 need not announce a body at all. Only POST, PUT and PATCH are expected to have one.
        return request.version() == HttpVersion.HTTP_2
                ? request.method().name().startsWith("P")
                : request.headers().contains(HttpHeaders.TRANSFER_ENCODING);
    }
}
