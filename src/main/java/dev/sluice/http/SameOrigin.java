package dev.sluice.http;

import dev.sluice.access.Audit;
import dev.sluice.access.Audit.Outcome;
import dev.sluice.identity.AuthSettings;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Protects a server without authentication from web pages in the operator's browser, which could call it across origins
 * or by DNS rebinding. With authentication on, such a page has no token to send.
 */
@Singleton
final class SameOrigin {
    private final boolean needed;
    private final boolean onNetwork;
    private final Set<String> allowedHosts;
    private final Audit audit;

    SameOrigin(AuthSettings settings, Audit audit) {
        this.needed = !settings.enabled();
        this.onNetwork = settings.allowOpenNetwork();
        this.allowedHosts = settings.allowedHosts().orElse(Set.of()).stream()
                .map(host -> host.strip().toLowerCase(Locale.ROOT).replaceFirst(":[0-9]+$", ""))
                .collect(Collectors.toUnmodifiableSet());
        this.audit = audit;
    }

    void install(@Observes Router router) {
        if (needed) {
            router.route().order(Authentication.BEFORE_BODY_LIMIT).handler(this::check);
        }
    }

    private void check(RoutingContext context) {
        Optional<String> fault = fault(context.request(), context.normalizedPath());
        if (fault.isEmpty()) {
            context.next();
            return;
        }
        audit.turnedAway(context.request().method().name(), context.normalizedPath(), Outcome.DENIED, fault.get());
        EarlyRefusal.send(context, ErrorKind.PERMISSION_DENIED, fault.get());
    }

    private Optional<String> fault(HttpServerRequest request, String path) {
        HostAndPort authority = request.authority();
        if (authority != null && !isOurs(authority.host().toLowerCase(Locale.ROOT))) {
            return Optional.of(
                    "Authentication is off, so the server does not answer to the Host " + Text.quote(authority.host())
                            + ". Add it to SLUICE_AUTH_ALLOWED_HOSTS, or switch authentication on.");
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null && !isSame(origin, authority)) {
            return Optional.of(
                    "Authentication is off, so the server refuses the foreign Origin " + Text.quote(origin) + ".");
        }
        // An image or a link carries no Origin. A link to the documentation is harmless.
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null && site.endsWith("-site") && path.startsWith("/api")) {
            return Optional.of(
                    "Authentication is off, so the server refuses requests that another site's page has made.");
        }
        return Optional.empty();
    }

    /** DNS rebinding cannot use an IP address or, from the internet, a name without a dot, such as a container's. */
    private boolean isOurs(String host) {
        return host.equals("localhost")
                || NetUtil.isValidIpV4Address(host)
                || NetUtil.isValidIpV6Address(host)
                || (onNetwork && !host.contains("."))
                || allowedHosts.contains(host);
    }

    private static boolean isSame(String origin, @Nullable HostAndPort authority) {
        if (authority == null) {
            return false;
        }
        String own = authority.host() + (authority.port() < 0 ? "" : ":" + authority.port());
        return origin.equalsIgnoreCase("http://" + own) || origin.equalsIgnoreCase("https://" + own);
    }
}
