package dev.sluice.access;

import dev.sluice.model.Text;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a caller can ask of principals and their tokens. */
public sealed interface IdentityAction extends Action {
    @Override
    default Target target() {
        return Target.METASTORE;
    }

    @Override
    default Rule rule() {
        return Rules.ADMINISTRATOR;
    }

    /** An action that a principal may also take on itself. */
    sealed interface OnOneself extends IdentityAction {
        String principal();

        @Override
        default Rule rule() {
            return Rules.ADMINISTRATOR.or(Rule.of(
                    scope -> scope.principal().name().equals(principal()),
                    scope -> "to be " + Text.quote(principal())));
        }
    }

    /** Asks who one is. */
    record Identify() implements IdentityAction, Read {
        @Override
        public Rule rule() {
            return Rules.ANYONE;
        }
    }

    /** Trades an access token for a short-lived one. */
    record ExchangeToken() implements IdentityAction {
        @Override
        public Rule rule() {
            return Rules.ANYONE;
        }
    }

    record CreatePrincipal(Grantee principal, List<Grantee> groups, boolean administrator) implements IdentityAction {}

    record ListPrincipals() implements IdentityAction, Read {}

    record ReadPrincipal(String principal) implements OnOneself, Read {}

    /** A null leaves that field as it is. */
    record UpdatePrincipal(
            String principal,
            @Nullable List<Grantee> groups,
            @Nullable Boolean administrator,
            @Nullable Boolean disabled)
            implements IdentityAction {}

    record CreateToken(String principal, UUID tokenId) implements OnOneself {}

    record ListTokens(String principal) implements OnOneself, Read {}

    record RevokeToken(String principal, UUID tokenId) implements OnOneself {}
}
