package dev.sluice.console;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Optional;

@ConfigMapping(prefix = "sluice.console")
public interface ConsoleSettings {

    @WithDefault("true")
    boolean enabled();

    /** The address at which people reach the server, if a proxy stands before it. */
    Optional<String> url();

    /** How long a sign-in by token lasts, and how long one through an issuer may lie unused. */
    @WithDefault("PT12H")
    Duration sessionLifetime();

    default boolean isBehindHttps() {
        return url().filter(url -> url.startsWith("https://")).isPresent();
    }

    /** The server's address, as the request's browser knows it. */
    default String addressFor(HttpServerRequest request) {
        return url().map(url -> url.replaceFirst("/$", ""))
                .orElseGet(() -> request.scheme() + "://" + request.authority());
    }
}
