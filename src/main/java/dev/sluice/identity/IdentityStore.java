package dev.sluice.identity;

import dev.sluice.access.IdentityAction.CreatePrincipal;
import dev.sluice.access.IdentityAction.CreateToken;
import dev.sluice.access.IdentityAction.ListPrincipals;
import dev.sluice.access.IdentityAction.ListTokens;
import dev.sluice.access.IdentityAction.OnOneself;
import dev.sluice.access.IdentityAction.RevokeToken;
import dev.sluice.access.IdentityAction.UpdatePrincipal;
import dev.sluice.access.Permit;
import dev.sluice.access.TokenHash;
import dev.sluice.model.Stamp;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The storage port for principals and their tokens. */
public interface IdentityStore {
    /** Fails with {@code ALREADY_EXISTS} if the name is taken, or if one of the groups has the name of a principal. */
    Account insert(Permit<CreatePrincipal> permit, Account.@Nullable Subject subject, Stamp stamp);

    Optional<Account> find(Permit<? extends OnOneself> permit);

    List<Account> list(Permit<ListPrincipals> permit, String afterName, int limit);

    Optional<Account> update(Permit<UpdatePrincipal> permit);

    void insertToken(Permit<CreateToken> permit, AccessToken token, TokenHash hash);

    List<AccessToken> tokens(Permit<ListTokens> permit);

    /** False if the principal has no such token. */
    boolean deleteToken(Permit<RevokeToken> permit);

    /** Random bytes that all the servers of one database share. */
    byte[] signingSalt();
}
