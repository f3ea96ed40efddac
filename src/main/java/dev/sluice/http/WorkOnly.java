package dev.sluice.http;

import dev.sluice.model.ErrorKind;
import dev.sluice.tasks.ReplicaSettings;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** Closes the API and the console of a replica that only runs tasks. */
@Singleton
record WorkOnly(ReplicaSettings replica) {
    void install(@Observes Router router) {
        if (replica.role() == ReplicaSettings.Role.WORK) {
            for (String routes : List.of(Operation.API, Operation.CONSOLE)) {
                router.route(routes)
                        .order(RouteOrder.WORK_ONLY)
                        .handler(request -> EarlyRefusal.send(
                                request,
                                ErrorKind.UNAVAILABLE,
                                "This replica only runs tasks (sluice.role). Send requests to one that serves."));
            }
        }
    }
}
