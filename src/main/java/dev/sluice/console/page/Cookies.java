package dev.sluice.console.page;

import dev.sluice.console.ConsoleSettings;
import dev.sluice.http.Routes;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** The console's cookies. No script can read them, and neither the API nor another site's form is sent them. */
@Singleton
public record Cookies(ConsoleSettings settings) {

    public Optional<String> get(RoutingContext request, String name) {
        return Optional.ofNullable(request.request().getCookie(name))
                .map(Cookie::getValue)
                .filter(value -> !value.isEmpty());
    }

    public void set(RoutingContext request, String name, String value, Duration lifetime) {
        request.response()
                .addCookie(Cookie.cookie(name, value)
                        .setPath(Routes.CONSOLE)
                        .setMaxAge(lifetime.toSeconds())
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.LAX)
                        .setSecure(settings.isBehindHttps()
                                || request.request().scheme().equals("https")));
    }

    public void remove(RoutingContext request, String name) {
        set(request, name, "", Duration.ZERO);
    }
}
