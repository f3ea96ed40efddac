package dev.sluice.http;

import dev.sluice.model.ErrorKind;
import java.util.Optional;
import io.vertx.ext.web.RoutingContext;

/** Words a request's failure as HTML. A request that has none gets its API's JSON. */
public interface ErrorPage {
    String HTML = "text/html;charset=UTF-8";

    String render(RoutingContext request, ErrorKind kind, String message);

    default void attachTo(RoutingContext request) {
        request.put(ErrorPage.class.getName(), this);
    }

    static Optional<ErrorPage> of(RoutingContext request) {
        return Optional.ofNullable(request.get(ErrorPage.class.getName()));
    }
}
