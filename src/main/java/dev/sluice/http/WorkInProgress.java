package dev.sluice.http;

import io.vertx.ext.web.RoutingContext;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;

/**
 * Holds a request's {@link Admission} slot until its work ends, since a client that disconnects does not stop the work.
 * Filters are created before settings can be read, so the slot is passed with the request and not injected.
 */
public final class WorkInProgress {
    static final String SLOT = Slot.class.getName();

    record Slot(Admission admission, Admission.Ticket ticket) {}

    @ServerRequestFilter(priority = 1)
    public void hold(ResteasyReactiveContainerRequestContext work, RoutingContext request) {
        Slot slot = request.get(SLOT);
        if (slot != null && slot.admission().hold(slot.ticket())) {
            work.getServerRequestContext()
                    .registerCompletionCallback(failure -> slot.admission().leave(slot.ticket()));
        }
    }
}
