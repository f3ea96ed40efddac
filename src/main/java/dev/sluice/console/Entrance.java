package dev.sluice.console;

import dev.sluice.access.Audit;
import dev.sluice.access.Audit.Outcome;
import dev.sluice.http.Authentication;
import dev.sluice.http.EarlyRefusal;
import dev.sluice.http.Routes;
import dev.sluice.model.ErrorKind;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.regex.Pattern;

/** Sees each request for the console first: sets the headers that confine a page, and refuses forms from other sites. */
@Singleton
record Entrance(ConsoleSettings settings, ErrorPages errors, Audit audit) {
    private static final Pattern ADDRESS = Pattern.compile("https?://[^/?#\\s]+/?");

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    void install(@Observes Router router) {
        if (settings.url().filter(ADDRESS.asMatchPredicate().negate()).isPresent()) {
            throw new ConfigurationException(
                    "sluice.console.url must be an address without a path, such as https://sluice.example.com.");
        }
        String start = settings.enabled() ? Routes.CONSOLE : "/q/swagger-ui";
        router.get("/").handler(request -> request.redirect(start));
        router.route(Routes.CONSOLE + "/*")
                .order(Authentication.BEFORE_BODY_LIMIT - 1)
                .handler(this::admit);
    }

    private void admit(RoutingContext context) {
        if (!settings.enabled()) {
            EarlyRefusal.send(context, ErrorKind.NOT_FOUND, "The console is switched off (sluice.console.enabled).");
            return;
        }
        context.response().headers().addAll(HEADERS);
        errors.attachTo(context);
        HttpServerRequest request = context.request();
        if (request.method().equals(HttpMethod.GET)
                || request.method().equals(HttpMethod.HEAD)
                || isFromOwnPage(request)) {
            context.next();
            return;
        }
        String fault = "The console takes forms only from its own pages. Programs use the API.";
        audit.turnedAway(request.method().name(), context.normalizedPath(), Outcome.DENIED, fault);
        EarlyRefusal.send(context, ErrorKind.PERMISSION_DENIED, fault);
    }

    /** No page can set either header. Browsers send the first only to HTTPS and to loopback. */
    private boolean isFromOwnPage(HttpServerRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        String origin = String.valueOf(request.getHeader(HttpHeaders.ORIGIN));
        return site != null
                ? site.equals("same-origin")
                : origin.equalsIgnoreCase(settings.addressFor(request))
                        || origin.equalsIgnoreCase(request.scheme() + "://" + request.authority());
    }
}
