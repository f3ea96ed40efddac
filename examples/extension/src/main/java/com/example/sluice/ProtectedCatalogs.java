package com.example.sluice;

import dev.sluice.access.Action;
import dev.sluice.access.Authorizer;
import dev.sluice.access.Decision;
import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.GrantAuthorizer;
import dev.sluice.access.NamespaceAction.DeleteNamespace;
import dev.sluice.access.NamespaceAction.UpdateNamespace;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** An authorizer that adds one rule to the built-in grants: nobody drops anything in a protected catalog. */
@Singleton
class ProtectedCatalogs implements Authorizer {
    private final Authorizer grants = new GrantAuthorizer();
    private final List<String> names;

    ProtectedCatalogs(@ConfigProperty(name = "example.protected-catalogs") List<String> names) {
        this.names = names;
    }

    @Override
    public Decision decide(Action action, Scope scope) {
        // The grants come first, so that a caller without access learns nothing about the catalog.
        Decision byGrants = grants.decide(action, scope);
        if (byGrants instanceof Decision.Allow && isProtected(scope) && isForbidden(action, scope)) {
            return new Decision.Deny("The catalog " + scope.get(Kind.CATALOG).name() + " is protected.");
        }
        return byGrants;
    }

    private boolean isProtected(Scope scope) {
        return scope.find(Kind.CATALOG)
                .filter(catalog -> names.stream().anyMatch(catalog.name()::equalsIgnoreCase))
                .isPresent();
    }

    /** An update of the catalog itself could rename it, which would end its protection. */
    private static boolean isForbidden(Action action, Scope scope) {
        return action instanceof DeleteTable
                || action instanceof DeleteNamespace
                || (action instanceof UpdateNamespace && scope.leaf().kind() == Kind.CATALOG);
    }
}
