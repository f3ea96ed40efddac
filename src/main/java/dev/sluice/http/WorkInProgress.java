package dev.sluice.http;

import io.vertx.ext.web.RoutingContext;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;

/**
 * A client that hangs up does not stop the work that it asked for, so that work keeps its place to the end. Filters are
 * made before settings can be read, hence the place comes with the request.
 */
public final class WorkInProgress {
    static final String PLACE = Place.class.getName();

    record Place(Admission admission, Admission.Ticket ticket) {}

    @ServerRequestFilter(priority = 1)
    public void hold(ResteasyReactiveContainerRequestContext work, RoutingContext request) {
        Place place = request.get(PLACE);
        if (place != null && place.admission().hold(place.ticket())) {
            work.getServerRequestContext()
                    .registerCompletionCallback(failure -> place.admission().leave(place.ticket()));
        }
    }
}
