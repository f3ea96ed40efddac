package dev.sluice.identity;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.IdentityAction.CreateToken;
import dev.sluice.access.IdentityAction.ListTokens;
import dev.sluice.access.IdentityAction.OnOneself;
import dev.sluice.access.IdentityAction.RevokeToken;
import dev.sluice.access.Permit;
import dev.sluice.access.TokenHash;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Stamp;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes, lists and revokes the long-lived tokens of principals. */
@Singleton
public record AccessTokens(Gate gate, IdentityStore store, Clock clock) {
    /** The prefix lets secret scanners find a leaked token. */
    private static final String PREFIX = "sluice_";

    private static final int SECRET_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** A new token with its secret, which cannot be read again later. */
    public record Created(AccessToken token, String secret) {
        @Override
        public String toString() {
            return token.toString();
        }
    }

    static boolean looksLikeOne(String text) {
        boolean fits = text.startsWith(PREFIX) && text.length() == PREFIX.length() + 2 * SECRET_BYTES;
        for (int place = PREFIX.length(); fits && place < text.length(); place++) {
            fits = HexFormat.isHexDigit(text.charAt(place));
        }
        return fits;
    }

    public Created create(Caller caller, String principal, @Nullable String comment, @Nullable Long expiresAt) {
        Permit<CreateToken> permit = admit(caller, new CreateToken(principal, UUID.randomUUID()));
        Stamp now = permit.stamp(clock);
        if (expiresAt != null && expiresAt <= now.at()) {
            throw CatalogException.invalid(
                    "expiration-time must be in the future, in milliseconds since the epoch, but is " + expiresAt
                            + ". It is now " + now.at() + ".");
        }
        byte[] bytes = new byte[SECRET_BYTES];
        RANDOM.nextBytes(bytes);
        String secret = PREFIX + HexFormat.of().formatHex(bytes);
        AccessToken token = new AccessToken(permit.action().tokenId(), comment, expiresAt, now);
        store.insertToken(permit, token, TokenHash.of(secret));
        return new Created(token, secret);
    }

    public List<AccessToken> list(Caller caller, String principal) {
        return store.tokens(admit(caller, new ListTokens(principal)));
    }

    public void revoke(Caller caller, String principal, UUID id) {
        if (!store.deleteToken(admit(caller, new RevokeToken(principal, id)))) {
            throw ErrorKind.NOT_FOUND.error(Text.quote(principal) + " has no token with the id " + id + ".");
        }
    }

    private <A extends OnOneself> Permit<A> admit(Caller caller, A action) {
        Permit<A> permit = gate.admit(caller, action);
        if (store.find(permit).isEmpty()) {
            throw Principals.missing(action.principal());
        }
        return permit;
    }
}
