package dev.sluice.access;

import java.util.List;
import java.util.Set;

/** Who a request claims to come from. The backend turns it into a {@link Principal} while it resolves the target. */
public sealed interface Caller {
    /** The one caller of a server that runs without authentication. */
    Caller ANONYMOUS = new Known(new Principal(Principal.FIRST_ADMINISTRATOR, Set.of(), Principal.Role.UNRESTRICTED));

    /** The server's own background work. */
    Caller SYSTEM = new Known(new Principal(Principal.SERVER, Set.of(), Principal.Role.UNRESTRICTED));

    /** A caller whose identity needs no look-up. It holds no grants. */
    record Known(Principal principal) implements Caller {}

    /**
     * A principal with the rights that it has now, for work done on its behalf. The gate refuses a disabled one as
     * {@code UNAUTHENTICATED}. Without authentication it is unrestricted, like every caller.
     */
    record Named(String name) implements Caller {}

    /** The bearer of an access token, which may be unknown, expired or revoked. */
    record Token(TokenHash hash) implements Caller {}

    /**
     * The subject of a verified JWT.
     *
     * @param name what to call the principal, if this is its first request
     * @param groups sorted, each with its issuer's prefix
     */
    record Outside(String issuer, String subject, String name, List<String> groups) implements Caller {}
}
