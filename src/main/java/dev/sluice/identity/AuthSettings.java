package dev.sluice.identity;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
