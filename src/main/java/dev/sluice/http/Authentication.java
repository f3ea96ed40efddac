package dev.sluice.http;

import dev.sluice.access.Audit;
import dev.sluice.access.Audit.Outcome;
import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.catalog.events.RefusalEvents;
import dev.sluice.identity.AuthSettings;
import dev.sluice.identity.BearerTokens;
import dev.sluice.identity.OutsideTokens;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import io.quarkus.runtime.BlockingOperationControl;
import io.quarkus.vertx.http.runtime.RouteConstants;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a request's bearer token into its caller, before any of the body is read. The gate later checks that the token
 * is not revoked or expired, in the SQL statement that it runs anyway.
 */
@Singleton
public record Authentication(
        AuthSettings settings,
        BearerTokens tokens,
        OutsideTokens outsideTokens,
        Gate gate,
        Audit audit,
        RefusalEvents refusals) {
    public static final int BEFORE_BODY_LIMIT = RouteConstants.ROUTE_ORDER_UPLOAD_LIMIT - 2;
    public static final String CHALLENGE = "Bearer realm=\"sluice\"";

    private static final String SCHEME = "Bearer ";

    /** Only the gate, or code after it, raises these, so the token has already been checked. */
    private static final Set<ErrorKind> RAISED_AFTER_TOKEN_CHECK = EnumSet.of(
            ErrorKind.UNAUTHENTICATED,
            ErrorKind.PERMISSION_DENIED,
            ErrorKind.NO_SUCH_CATALOG,
            ErrorKind.NO_SUCH_SCHEMA,
            ErrorKind.NO_SUCH_TABLE,
            ErrorKind.VERSION_CONFLICT,
            ErrorKind.REQUIREMENT_CONFLICT,
            ErrorKind.BACKLOG_FULL);

    void install(@Observes Router router) {
        if (settings.enabled()) {
            router.route().order(BEFORE_BODY_LIMIT).handler(this::authenticate);
        }
    }

    /**
     * Requests are parsed before the gate checks the token, so this replaces a parse error with a 401 if the token is
     * invalid. It also adds a note to a 403 if the identity provider left the groups out of the token.
     */
    public CatalogException unlessTokenIsBad(CatalogException error, RoutingContext context) {
        if (error.kind() == ErrorKind.PERMISSION_DENIED) {
            return OutsideTokens.caveat(context)
                    .map(caveat -> error.kind().error(error.getMessage() + " " + caveat))
                    .orElse(error);
        }
        if (error.kind().isRefusal()
                && !RAISED_AFTER_TOKEN_CHECK.contains(error.kind())
                && BlockingOperationControl.isBlockingAllowed()) {
            try {
                CurrentCaller.of(context).ifPresent(gate::identify);
            } catch (CatalogException e) {
                return e.kind() == ErrorKind.UNAUTHENTICATED ? e : error;
            }
        }
        return error;
    }

    private void authenticate(RoutingContext context) {
        String path = context.normalizedPath();
        if (!path.startsWith("/api") || Routes.OPEN.contains(path)) {
            context.next();
            return;
        }
        String token;
        Optional<Caller> own;
        try {
            token = bearerToken(context.request());
            own = tokens.read(token);
        } catch (CatalogException e) {
            turnAway(context, e);
            return;
        }
        if (own.isPresent()) {
            proceed(context, own.get());
            return;
        }
        context.request().pause();
        Future.fromCompletionStage(
                        outsideTokens.read(token, context), context.vertx().getOrCreateContext())
                .onSuccess(caller -> proceed(context, caller))
                .onFailure(failure -> turnAway(context, failure));
    }

    private void turnAway(RoutingContext context, Throwable failure) {
        if (failure instanceof CatalogException error) {
            refusals.besides(audit)
                    .turnedAway(
                            context.request().method().name(),
                            context.normalizedPath(),
                            Outcome.UNAUTHENTICATED,
                            error.getMessage());
        }
        refuse(context, failure);
    }

    private void proceed(RoutingContext context, Caller caller) {
        CurrentCaller.set(context, caller);
        if (!EarlyRefusal.mayBeLarge(context.request())) {
            context.next();
            return;
        }
        // Before reading a large body, it is worth an extra SQL statement to check the token.
        context.request().pause();
        context.vertx()
                .executeBlocking(() -> gate.identify(caller), false)
                .onSuccess(principal -> context.next())
                .onFailure(failure -> refuse(context, failure));
    }

    private static String bearerToken(HttpServerRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw ErrorKind.UNAUTHENTICATED.error("This route needs the header 'Authorization: Bearer <token>'.");
        }
        return header.substring(SCHEME.length()).strip();
    }

    private static void refuse(RoutingContext context, Throwable failure) {
        if (failure instanceof CatalogException error) {
            if (error.kind() == ErrorKind.UNAUTHENTICATED) {
                context.response().putHeader("WWW-Authenticate", CHALLENGE);
            }
            EarlyRefusal.send(context, error.kind(), error.getMessage());
        } else {
            context.fail(failure);
        }
    }
}
