package dev.sluice.http;

import dev.sluice.telemetry.Traces;
import dev.sluice.telemetry.Tracing;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;

/** Gives each API request a span, if tracing is on. */
final class RequestTracing {
    void install(@Observes Router router, Tracing tracing) {
        tracing.traces()
                .ifPresent(traces -> router.route(Operation.API)
                        .order(RouteOrder.TRACING)
                        .handler(request -> trace(traces, request)));
    }

    private static void trace(Traces traces, RoutingContext request) {
        Context context = Vertx.currentContext();
        Span span = traces.startRequest(request.request().headers())
                .setAttribute("url.path", request.request().path())
                .setAttribute("sluice.request_id", request.response().headers().get(RequestIds.HEADER));
        request.addEndHandler(
                end -> end(span, Operation.of(request, context), Operation.status(request, end.succeeded())));
        request.next();
    }

    private static void end(Span span, Operation operation, int status) {
        span.updateName(operation.method() + " " + operation.route())
                .setAttribute("http.request.method", operation.method())
                .setAttribute("http.route", operation.route())
                .setAttribute("http.response.status_code", status)
                .setStatus(status >= 500 ? StatusCode.ERROR : StatusCode.UNSET)
                .end();
    }
}
