package dev.sluice.rest;

import dev.sluice.model.ErrorKind;
import io.quarkus.runtime.configuration.MemorySize;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Refuses a body that announces itself as too large, before reading it. Quarkus would too, but with an empty reply. */
@Singleton
final class BodyLimit {
    private static final int BEFORE_QUARKUS_LIMIT = -3;

    private final long limit;

    BodyLimit(@ConfigProperty(name = "quarkus.http.limits.max-body-size") MemorySize limit) {
        this.limit = limit.asLongValue();
    }

    void install(@Observes Router router) {
        router.route().order(BEFORE_QUARKUS_LIMIT).handler(this::check);
    }

    private void check(RoutingContext context) {
        String length = context.request().getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length == null || Long.parseLong(length) <= limit) {
            context.next();
            return;
        }
        ErrorReply.send(
                context,
                ErrorKind.TOO_LARGE,
                "The request body is over the limit of " + limit + " bytes (quarkus.http.limits.max-body-size).");
        // The rest is discarded as it arrives: a client that is still sending would not read the reply otherwise.
        context.request().resume();
    }
}
