package dev.sluice.identity;

import java.util.Map;

import io.smallrye.config.ConfigMapping;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import io.smallrye.config.WithDefault;

@ConfigMapping(prefix = "sluice.auth")
public interface AuthSettings {
    @WithDefault("false")
    boolean enabled();

    /** The first administrator's bearer token. */
    Optional<String> adminToken();

    /** Lets a server without authentication listen beyond loopback. */
    @WithDefault("false")
    boolean allowOpenNetwork();

    /** Further names by which a server without authentication may be addressed. */
    Optional<Set<String>> allowedHosts();

    @WithDefault("PT1H")
    Duration oauthTokenLifetime();

    Map<String, IssuerSettings> issuers();
}
