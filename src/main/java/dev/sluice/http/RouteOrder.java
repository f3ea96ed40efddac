package dev.sluice.http;

import io.quarkus.vertx.http.runtime.security.SecurityHandlerPriorities;

/** The order of this package's handlers in the router: lower runs first. */
final class RouteOrder {
    /** These three see every request, also those that a later handler refuses. */
    static final int REQUEST_ID = Integer.MIN_VALUE + 10;

    static final int METRICS = REQUEST_ID + 1;
    static final int TRACING = REQUEST_ID + 2;

    static final int WORK_ONLY = REQUEST_ID + 3;

    /** Just after Quarkus's authentication. Its own handler of this order is added later, and so runs next. */
    static final int ROUTE_TEMPLATES = -SecurityHandlerPriorities.AUTHENTICATION + 1;

    /** After every check that can refuse a request from its headers alone, and before its body is read. */
    static final int ADMISSION = 1;

    static final int REPLY_CACHE = ADMISSION + 1;

    private RouteOrder() {}
}
