package dev.sluice.http;

import dev.sluice.access.Caller;
import dev.sluice.identity.AuthSettings;
import dev.sluice.model.ErrorKind;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;

/** The caller of the request being served. */
@Singleton
public class CurrentCaller {
    private static final String KEY = Caller.class.getName();

    private final boolean authenticating;
    private final RoutingContext request;

    CurrentCaller(AuthSettings settings, RoutingContext request) {
        this.authenticating = settings.enabled();
        this.request = request;
    }

    public Caller get() {
        // A request that bypassed the authentication filter has no caller, and is refused.
        return find(request).orElseThrow(() -> ErrorKind.UNAUTHENTICATED.error("This route needs a bearer token."));
    }

    Optional<Caller> find(RoutingContext context) {
        return authenticating ? of(context) : Optional.of(Caller.ANONYMOUS);
    }

    static Optional<Caller> of(RoutingContext request) {
        return Optional.ofNullable(request.get(KEY));
    }

    public static void set(RoutingContext request, Caller caller) {
        request.put(KEY, caller);
    }
}
