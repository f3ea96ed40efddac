package dev.sluice.http;

import dev.sluice.model.ErrorKind;
import io.quarkus.vertx.http.runtime.RouteConstants;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.impl.RoutingContextInternal;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/**
 * Collects a small body on the event loop, before its request gets a thread. A thread that reads for itself has to wait for
 * the event loop twice, even when the body came in one packet with its headers.
 */
@Singleton
final class SmallBodies {
    private static final long MAX_BODY_BYTES = 32 * 1024;

    private final long timeoutMillis;

    SmallBodies(@ConfigProperty(name = "quarkus.http.read-timeout") Duration timeout) {
        this.timeoutMillis = Math.max(1, timeout.toMillis());
    }

    void install(@Observes Router router) {
        router.route(Operation.API)
                .order(RouteConstants.ROUTE_ORDER_BEFORE_DEFAULT)
                .handler(this::collect);
        router.route(Operation.CONSOLE)
                .order(RouteConstants.ROUTE_ORDER_BEFORE_DEFAULT)
                .handler(this::collect);
    }

    private void collect(RoutingContext context) {
        HttpServerRequest request = context.request();
        String announced = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        long length = announced == null ? 0 : Long.parseLong(announced);
        // Quarkus REST fails on an HTTP/2 request that has ended, and only it answers an Expect header.
        boolean leftToQuarkus =
                request.version() == HttpVersion.HTTP_2 || request.headers().contains(HttpHeaders.EXPECT);
        if (length == 0 || length > MAX_BODY_BYTES || leftToQuarkus) {
            context.next();
            return;
        }
        long timer = context.vertx()
                .setTimer(
                        timeoutMillis,
                        fired ->
                                EarlyRefusal.sendAndClose(context, ErrorKind.MALFORMED_REQUEST, ClientBody.BROKEN_OFF));
        request.body().onComplete(body -> {
            // Reading the body fails only if the client has disconnected, so there is nobody to answer.
            if (context.vertx().cancelTimer(timer) && body.succeeded()) {
                ((RoutingContextInternal) context).setBody(body.result());
                context.next();
            }
        });
        request.resume();
    }
}
