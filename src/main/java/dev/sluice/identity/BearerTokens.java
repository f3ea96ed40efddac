package dev.sluice.identity;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.IdentityAction.ExchangeToken;
import dev.sluice.access.Principal;
import dev.sluice.access.TokenHash;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the tokens that Sluice issues into callers. It runs no query: the gate looks the token up with the target. */
@Startup
@Singleton
public final class BearerTokens {
    private static final Caller FIRST_ADMINISTRATOR = new Caller.Named(Principal.FIRST_ADMINISTRATOR);

    private final @Nullable TokenHash adminToken;
    private final OAuthTokens oauth;
    private final Duration oauthLifetime;
    private final Gate gate;

    BearerTokens(AuthSettings settings, IdentityStore store, Gate gate, Clock clock) {
        this.adminToken = settings.adminToken().map(TokenHash::of).orElse(null);
        this.oauth = new OAuthTokens(store.signingSalt(), settings.adminToken().orElse(""), clock);
        this.oauthLifetime = settings.oauthTokenLifetime();
        this.gate = gate;
    }

    public record Exchanged(String token, Duration lifetime) {
        @Override
        public String toString() {
            return "a token for " + lifetime;
        }
    }

    /** Empty for a token of another form, such as a JWT. */
    public Optional<Caller> read(String token) {
        return OAuthTokens.looksLikeOne(token)
                ? Optional.of(bearerOf(oauth.verify(token)))
                : hashOfSecret(token).map(this::bearerOf);
    }

    /**
     * OAuth's client-credentials grant: the client is a principal, and its secret one of its access tokens. An OAuth token
     * is not accepted as the secret, or it could renew itself for ever. Empty if the secret is not the client's.
     */
    public Optional<Exchanged> exchange(String client, String secret) {
        return hashOfSecret(secret)
                .filter(hash -> gate.admit(bearerOf(hash), new ExchangeToken())
                        .scope()
                        .principal()
                        .name()
                        .equals(client))
                .map(hash -> new Exchanged(oauth.issue(hash, oauthLifetime), oauthLifetime));
    }

    /** A token that stands for an access token for a time, and ends when that is revoked. Empty for any other kind of token. */
    public Optional<String> standInFor(String secret, Duration lifetime) {
        return hashOfSecret(secret).map(hash -> oauth.issue(hash, lifetime));
    }

    /** A secret that all the replicas share, and that changes with the administrator's token. */
    String sharedSecret(String purpose) {
        return oauth.derive(purpose);
    }

    private Optional<TokenHash> hashOfSecret(String secret) {
        return Optional.of(TokenHash.of(secret))
                .filter(hash -> AccessTokens.looksLikeOne(secret) || hash.equals(adminToken));
    }

    private Caller bearerOf(TokenHash hash) {
        return hash.equals(adminToken) ? FIRST_ADMINISTRATOR : new Caller.Token(hash);
    }
}
