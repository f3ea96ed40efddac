package dev.sluice.console;

import dev.sluice.console.page.Pages;
import dev.sluice.console.signin.Sessions;
import dev.sluice.http.ErrorPage;
import dev.sluice.http.ErrorReply;
import dev.sluice.model.ErrorKind;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;

/** Shows a failure where it happened. A request without a valid sign-in gets the sign-in form, at the address that it asked for. */
@Singleton
record ErrorPages(Pages pages, Sessions sessions) implements ErrorPage {

    @Override
    public String render(RoutingContext request, ErrorKind kind, String message) {
        if (kind == ErrorKind.UNAUTHENTICATED) {
            String why = sessions.wasAttempted(request) ? message : null;
            return sessions.form(request.request().uri(), why, null);
        }
        int status = ErrorReply.statusOf(kind);
        String heading = switch (status) {
            case 403 -> "Not allowed";
            case 404 -> "Not found";
            case 503 -> "Not available just now";
            default -> kind.isRefusal() ? "That cannot be done" : "Something went wrong";
        };
        return pages.problem(request, heading, message);
    }
}
