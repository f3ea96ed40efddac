package dev.sluice.rest;

import dev.sluice.http.Authentication;
import dev.sluice.http.ErrorPage;
import dev.sluice.http.ErrorReply;
import dev.sluice.http.Routes;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import io.quarkus.runtime.util.ExceptionUtil;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Answers every failure in the dialect's envelope. Unexpected details go only to the log. */
public final class ErrorMapper {
    private static final Logger LOG = Logger.getLogger(ErrorMapper.class);

    private static final int RETRY_AFTER_SECONDS = 1;

    private final Authentication authentication;

    ErrorMapper(Authentication authentication) {
        this.authentication = authentication;
    }

    @ServerExceptionMapper({
        CatalogException.class,
        NotFoundException.class,
        WebApplicationException.class,
        Throwable.class
    })
    public Response reply(Throwable failure, RoutingContext context) {
        HttpServerRequest request = context.request();
        CatalogException error = authentication.unlessTokenIsBad(explained(failure, request), context);
        if (error.kind() == ErrorKind.UNAVAILABLE || error.kind() == ErrorKind.COMMIT_UNAVAILABLE) {
            LOG.warnf(
                    "%s %s is unavailable: %s",
                    request.method(), Text.quote(request.path()), CatalogException.rootCause(error));
        } else if (!error.kind().isRefusal()) {
            LOG.errorf(failure, "%s %s failed", request.method(), Text.quote(request.path()));
        }
        ErrorReply reply = ErrorReply.of(request.path(), error.kind(), error.getMessage());
        Optional<Object> page =
                ErrorPage.of(context).map(html -> html.render(context, error.kind(), error.getMessage()));
        return Response.status(reply.status())
                .type(page.isPresent() ? ErrorPage.HTML : MediaType.APPLICATION_JSON)
                .header("WWW-Authenticate", error.kind() == ErrorKind.UNAUTHENTICATED ? Authentication.CHALLENGE : null)
                .header(
                        "Retry-After",
                        error.kind() == ErrorKind.UNAVAILABLE && isIceberg(request) ? RETRY_AFTER_SECONDS : null)
                .entity(page.orElse(reply.body()))
                .build();
    }

    private static CatalogException explained(Throwable failure, HttpServerRequest request) {
        if (failure instanceof CatalogException error && !error.kind().isRefusal()) {
            return error;
        }
        // A library may wrap an OutOfMemoryError, which must not then be reported as the caller's mistake.
        if (ExceptionUtil.getRootCause(failure) instanceof OutOfMemoryError) {
            return ErrorKind.INTERNAL.error("The server ran out of memory. Its log has the details.");
        }
        if (failure instanceof CatalogException error) {
            return error;
        }
        if (failure.getCause() instanceof CatalogException error && failure instanceof WebApplicationException) {
            return error;
        }
        int status = failure instanceof WebApplicationException http
                ? http.getResponse().getStatus()
                : 500;
        boolean reads =
                request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
        if ((status == 404 || status == 405) && !reads && isIceberg(request)) {
            return ErrorKind.METHOD_NOT_ALLOWED.error(
                    "This Iceberg catalog is read-only. Its tables are Delta tables: create, write and drop them"
                            + " through a Delta engine and the Unity Catalog API.");
        }
        if (status == 404 && request.path().startsWith(Routes.CONSOLE + "/")) {
            return ErrorKind.NOT_FOUND.error("There is no page " + Text.quote(request.path()) + ".");
        }
        return switch (status) {
            case 400 -> ErrorKind.MALFORMED_REQUEST.error("The request's URL or headers are malformed.");
            case 404 ->
                ErrorKind.NOT_FOUND.error("There is no route " + Text.quote(request.path())
                        + ". The routes are listed at /q/swagger-ui.");
            case 405 ->
                ErrorKind.METHOD_NOT_ALLOWED.error("The route " + Text.quote(request.path())
                        + " does not take the method " + request.method() + ".");
            case 406 -> ErrorKind.MALFORMED_REQUEST.error("This route answers in application/json. Check Accept.");
            case 415 ->
                ErrorKind.UNSUPPORTED_MEDIA_TYPE.error(
                        "This route does not take that Content-Type. Most take application/json.");
            case 413 ->
                ErrorKind.TOO_LARGE.error("The request body is over the limit (quarkus.http.limits.max-body-size).");
            default -> ErrorKind.INTERNAL.error("The server failed. Its log has the cause.");
        };
    }

    private static boolean isIceberg(HttpServerRequest request) {
        return request.path().startsWith(Routes.ICEBERG);
    }
}
