package dev.sluice.http;

import dev.sluice.model.CatalogException;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Gives each request its canonical {@link RequestTarget} before any other filter sees it, or refuses it. */
@Singleton
final class CanonicalTargets {
    private static final int BEFORE_OTHER_FILTERS = Integer.MIN_VALUE + 2;
    private static final String FAULT = CanonicalTargets.class.getName();

    void install(@Observes Router router) {
        router.route().order(BEFORE_OTHER_FILTERS).handler(CanonicalTargets::rewrite);
        // A refusal waits until the request has its id and its caller.
        router.route().order(Authentication.BEFORE_BODY_LIMIT + 1).handler(CanonicalTargets::refuse);
    }

    private static void rewrite(RoutingContext context) {
        HttpServerRequest request = context.request();
        RequestTarget sent = new RequestTarget(request.path(), request.query());
        RequestTarget canonical = sent;
        if (!sent.isPlain() && !context.normalizedPath().startsWith("/q/")) {
            try {
                boolean reading = request.method().equals(HttpMethod.GET)
                        || request.method().equals(HttpMethod.HEAD);
                canonical = sent.canonical(context.normalizedPath(), reading);
            } catch (CatalogException fault) {
                context.put(FAULT, fault);
            }
        }
        if (canonical.equals(sent)) {
            context.next();
        } else {
            context.reroute(canonical.toString());
        }
    }

    private static void refuse(RoutingContext context) {
        CatalogException fault = context.get(FAULT);
        if (fault == null) {
            context.next();
        } else {
            EarlyRefusal.send(context, fault.kind(), fault.getMessage());
        }
    }
}
