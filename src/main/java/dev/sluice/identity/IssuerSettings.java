package dev.sluice.identity;

import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** An OpenID Connect provider whose JWTs are accepted. */
public interface IssuerSettings {
    /** The {@code iss} of its tokens, exactly. */
    String url();

    /** A token must be meant for one of these. */
    List<String> audience();

    /** A claim's name, or a JSON pointer if it starts with a slash. */
    @WithDefault("sub")
    String nameClaim();

    Optional<String> namePrefix();

    @WithDefault("groups")
    String groupsClaim();

    /** By default, the issuer's key in the settings and a colon. */
    Optional<String> groupPrefix();

    /** Where its keys are, if discovery at {@link #url} does not find them. */
    Optional<String> jwksUrl();

    /** A file with a bearer token to send for the keys, as a Kubernetes API server wants. */
    Optional<Path> tokenFile();

    /** The name of a {@code quarkus.tls} configuration that trusts the issuer's certificate. */
    Optional<String> tlsConfiguration();
}
