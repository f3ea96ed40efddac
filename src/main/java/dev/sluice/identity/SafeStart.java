package dev.sluice.identity;

import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Refuses, before the port opens, the settings that would leave the catalog open by accident. */
@Singleton
final class SafeStart {
    private static final Logger LOG = Logger.getLogger(SafeStart.class);
    private static final int MIN_ADMIN_TOKEN_LENGTH = 32;
    private static final String MAKE_ONE = " Make one with: openssl rand -hex 32";

    void check(
            @Observes @Priority(0) StartupEvent start,
            AuthSettings settings,
            @ConfigProperty(name = "quarkus.http.host") String host) {
        if (settings.oauthTokenLifetime().toSeconds() < 1
                || settings.oauthTokenLifetime().toDays() > 365) {
            throw new ConfigurationException("SLUICE_AUTH_OAUTH_TOKEN_LIFETIME must be from a second to a year.");
        }
        if (settings.enabled()) {
            requireStrong(settings.adminToken().orElse(""));
            return;
        }
        if (settings.adminToken().isPresent()) {
            LOG.warn("SLUICE_AUTH_ADMIN_TOKEN is set, but authentication is off. Set SLUICE_AUTH_ENABLED=true.");
        }
        if (isLoopback(host)) {
            return;
        }
        if (!settings.allowOpenNetwork()) {
            throw new ConfigurationException("Authentication is off, so anyone who reaches " + host
                    + " could read and drop every table. Set SLUICE_AUTH_ENABLED=true and SLUICE_AUTH_ADMIN_TOKEN,"
                    + " or listen on 127.0.0.1, or accept that with SLUICE_AUTH_ALLOW_OPEN_NETWORK=true.");
        }
        LOG.warnf("Authentication is off: anyone who reaches %s can read and drop every table.", host);
    }

    private static void requireStrong(String token) {
        if (token.length() < MIN_ADMIN_TOKEN_LENGTH) {
            throw new ConfigurationException(
                    "With authentication on, SLUICE_AUTH_ADMIN_TOKEN must hold a token of at least "
                            + MIN_ADMIN_TOKEN_LENGTH + " characters." + MAKE_ONE);
        }
        if (!token.matches("[!-~]+")) {
            throw new ConfigurationException("SLUICE_AUTH_ADMIN_TOKEN holds a space, a line break or a character beyond"
                    + " ASCII, which no client could send." + MAKE_ONE);
        }
    }

    private static boolean isLoopback(String host) {
        try {
            return Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            return false;
        }
    }
}
