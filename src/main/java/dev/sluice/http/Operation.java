package dev.sluice.http;

import io.vertx.core.Context;
import io.vertx.ext.web.RoutingContext;

/** A request's method and route template. The server defines both, so callers cannot add values to metric labels. */
record Operation(String method, String route) {
    static final String API = "/api/*";
    static final String CONSOLE = Routes.CONSOLE + "/*";

    private static final Operation UNROUTED = new Operation("none", "none");

    static Operation of(RoutingContext request, Context requestContext) {
        String template = RouteTemplates.of(request, requestContext);
        return template == null
                ? UNROUTED
                : new Operation(request.request().method().name(), template);
    }

    /** Zero if the client left before the reply. */
    static int status(RoutingContext request, boolean replied) {
        return replied ? request.response().getStatusCode() : 0;
    }
}
