package dev.sluice.identity;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.List;
import java.util.Optional;

/** The OpenID Connect client through which people sign in to the console. */
@ConfigMapping(prefix = "sluice.console.sign-in")
public interface SignInSettings {

    /** A key of {@code sluice.auth.issuers}. */
    Optional<String> issuer();

    Optional<String> clientId();

    /** Absent for a public client. */
    Optional<String> clientSecret();

    /** Asked for besides {@code openid}. */
    @WithDefault("profile,email")
    List<String> scopes();
}
