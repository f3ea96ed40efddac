package dev.sluice.console.page;

import dev.sluice.model.Text;
import io.vertx.ext.web.RoutingContext;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a form has done, on its way to the next page in a cookie. A new token's secret travels with it. */
public record Notice(String text, @Nullable String secret) {
    private static final String COOKIE = "sluice_notice";
    private static final Duration LIFETIME = Duration.ofMinutes(1);

    /** A browser drops a cookie of over 4 KB, and an escaped character takes up to twelve bytes. */
    private static final int MAX_LENGTH = 320;

    void leave(Cookies cookies, RoutingContext request) {
        String value = Objects.requireNonNullElse(secret, "") + " " + Text.storable(text, MAX_LENGTH);
        cookies.set(request, COOKIE, Links.escaped(value), LIFETIME);
    }

    static @Nullable Notice take(Cookies cookies, RoutingContext request) {
        String value = cookies.get(request, COOKIE)
                .filter(text -> text.matches("([\\w.*-]++|%\\p{XDigit}{2})*+"))
                .orElse("");
        String[] parts = URLDecoder.decode(value, StandardCharsets.UTF_8).split(" ", 2);
        if (parts.length < 2) {
            return null;
        }
        cookies.remove(request, COOKIE);
        return new Notice(parts[1], parts[0].isEmpty() ? null : parts[0]);
    }
}
