package dev.sluice.access;

import java.util.Set;

/** Who a request claims to come from. The backend turns it into a {@link Principal} while it resolves the target. */
public sealed interface Caller {
    /** The one caller of a server that runs without authentication. */
    Caller ANONYMOUS = new Known(new Principal(Principal.FIRST_ADMINISTRATOR, Set.of(), Principal.Role.UNRESTRICTED));

    /** The server's own background work. */
    Caller SYSTEM = new Known(new Principal("sluice", Set.of(), Principal.Role.UNRESTRICTED));

    /** A caller whose identity needs no look-up. */
    record Known(Principal principal) implements Caller {}
}
