package dev.sluice.catalog;

import dev.sluice.access.Caller;
import dev.sluice.access.Grant;
import dev.sluice.access.Principal;
import dev.sluice.access.Principal.Role;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.TokenHash;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** The principals, tokens and grants of an {@link InMemoryBackend}, whose lock guards them. */
final class InMemoryAccess {
    record Token(UUID id, String principal, Long expiresAt) {}

    record Assignment(String grantee, Grant grant) {}

    private record Subject(String issuer, String id) {}

    final Map<String, Principal> principals = new HashMap<>();
    final Set<String> disabled = new HashSet<>();
    final Map<TokenHash, Token> tokens = new HashMap<>();
    final Set<Assignment> grants = new HashSet<>();

    private final Map<Subject, String> outsideNames = new HashMap<>();
    private final Map<String, List<String>> outsideGroups = new HashMap<>();

    Principal authenticate(Caller caller) {
        if (caller instanceof Caller.Known known) {
            return known.principal();
        }
        if (caller instanceof Caller.Named named) {
            return withOutsideGroups(enabled(named.name()));
        }
        if (caller instanceof Caller.Outside outside) {
            String name = outsideNames.computeIfAbsent(
                    new Subject(outside.issuer(), outside.subject()), subject -> enrol(outside.name()));
            outsideGroups.put(name, outside.groups());
            return withOutsideGroups(enabled(name));
        }
        Token token = tokens.get(((Caller.Token) caller).hash());
        if (token == null || (token.expiresAt() != null && token.expiresAt() <= System.currentTimeMillis())) {
            throw refusal("The token is unknown, expired or revoked.");
        }
        return enabled(token.principal());
    }

    /** Adds the principal's grants on the scope's objects and on the metastore. */
    Scope withGrants(Scope scope) {
        if (scope.principal().role() == Role.UNRESTRICTED) {
            return scope;
        }
        List<UUID> ids = Stream.concat(Stream.of(Securable.METASTORE), scope.securables().stream())
                .map(Securable::id)
                .toList();
        return scope.withGrants(grants.stream()
                .filter(held -> scope.principal().grantees().contains(held.grantee()))
                .map(Assignment::grant)
                .filter(grant -> ids.contains(grant.securableId()))
                .toList());
    }

    private String enrol(String name) {
        if (principals.values().stream()
                        .anyMatch(principal -> principal.grantees().contains(name))
                || grants.stream().anyMatch(held -> held.grantee().equals(name))) {
            throw refusal("The name is taken.");
        }
        principals.put(name, new Principal(name, Set.of(), Role.USER));
        return name;
    }

    private Principal enabled(String name) {
        if (!principals.containsKey(name) || disabled.contains(name)) {
            throw refusal("The principal is unknown or disabled.");
        }
        return principals.get(name);
    }

    private Principal withOutsideGroups(Principal stored) {
        Set<String> groups = new HashSet<>(outsideGroups.getOrDefault(stored.name(), List.of()));
        groups.removeAll(principals.keySet());
        groups.addAll(stored.groups());
        return new Principal(stored.name(), groups, stored.role());
    }

    private static CatalogException refusal(String message) {
        return ErrorKind.UNAUTHENTICATED.error(message);
    }
}
