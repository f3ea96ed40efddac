package dev.sluice.http;

import io.vertx.core.Context;
import io.vertx.ext.web.RoutingContext;

/** A request's method and route template. The server defines both, so callers cannot add values to metric labels. */
record Operation(String method, String route) {
    static final String API = "/api/*";
    static final String CONSOLE = Routes.CONSOLE + "/*";

    private static final Operation UNROUTED = new Operation("none", "none");

    /** Where Quarkus REST leaves the template of the route that it matched. */
    private static final String TEMPLATE = "UrlPathTemplate";

    static Operation of(RoutingContext request, Context requestContext) {
        String template = requestContext.getLocal(TEMPLATE);
        return template == null
                ? UNROUTED
                : new Operation(request.request().method().name(), template);
    }

    /** For a request that is answered before Quarkus REST sees it. */
    static void setRoute(Context requestContext, String template) {
        requestContext.putLocal(TEMPLATE, template);
    }

    /** Zero if the client left before the reply. */
    static int status(RoutingContext request, boolean replied) {
        return replied ? request.response().getStatusCode() : 0;
    }
}
