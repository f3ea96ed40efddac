package dev.sluice.http;

import io.quarkus.resteasy.reactive.server.runtime.ResteasyReactiveRecorder;
import io.quarkus.resteasy.reactive.server.runtime.observability.ObservabilityIntegrationRecorder;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.vertx.core.Context;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the template of a request's route. Quarkus would look it up ahead of every request, in an index that it builds anew
 * each time, which is a sixth of a repeated load's cost. Here only a request that is refused before its resource pays that.
 */
@Singleton
final class RouteTemplates {
    /** Where Quarkus REST leaves the template of the route that it matched. */
    private static final String TEMPLATE = "UrlPathTemplate";

    /** Quarkus looks ahead only while it finds its own handler of failed sign-ins. */
    private record WrappedHandler(BiConsumer<RoutingContext, Throwable> own)
            implements BiConsumer<RoutingContext, Throwable> {
        @Override
        public void accept(RoutingContext request, Throwable failure) {
            own.accept(request, failure);
        }
    }

    void install(@Observes Router router) {
        router.route(Operation.API).order(RouteOrder.ROUTE_TEMPLATES).handler(RouteTemplates::defer);
    }

    /** Null if the request matches no route. */
    static @Nullable String of(RoutingContext request, Context requestContext) {
        if (requestContext.getLocal(TEMPLATE) == null
                && request.get(QuarkusHttpUser.AUTH_FAILURE_HANDLER) instanceof WrappedHandler) {
            ObservabilityIntegrationRecorder.setTemplatePath(request, ResteasyReactiveRecorder.getCurrentDeployment());
        }
        return requestContext.getLocal(TEMPLATE);
    }

    /** For a request that is answered before Quarkus REST sees it. */
    static void set(Context requestContext, String template) {
        requestContext.putLocal(TEMPLATE, template);
    }

    private static void defer(RoutingContext request) {
        BiConsumer<RoutingContext, Throwable> own = request.get(QuarkusHttpUser.AUTH_FAILURE_HANDLER);
        if (own != null) {
            request.put(QuarkusHttpUser.AUTH_FAILURE_HANDLER, new WrappedHandler(own));
        }
        request.next();
    }
}
