package dev.sluice.http;

import dev.sluice.model.ErrorKind;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;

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
