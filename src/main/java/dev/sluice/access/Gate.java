package dev.sluice.access;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import java.util.Optional;

/** The one way in: resolves the target once, asks the authorizer, and picks between a permit, a 403 and a 404. */
public final class Gate {
    private final ScopeResolver resolver;
    private final Authorizer authorizer;

    public Gate(ScopeResolver resolver, Authorizer authorizer) {
        this.resolver = resolver;
        this.authorizer = authorizer;
    }

    public <A extends Action> Permit<A> admit(Caller caller, A action) {
        Scope scope = resolver.resolve(caller, action.target());
        if (authorizer.decide(action, scope) instanceof Decision.Deny denial) {
            throw ErrorKind.PERMISSION_DENIED.error(denial.reason());
        }
        Optional<CatalogException> missing = action.target().missingFrom(scope);
        if (missing.isPresent()) {
            throw missing.get();
        }
        return new Permit<>(action, scope);
    }

    /** A permit for the server's own background work, which no authorizer is asked about; nothing if the target is gone. */
    public <A extends Action> Optional<Permit<A>> admitSystem(A action) {
        Scope scope = resolver.resolve(Caller.SYSTEM, action.target());
        return action.target().missingFrom(scope).isPresent()
                ? Optional.empty()
                : Optional.of(new Permit<>(action, scope));
    }

    /** Whether a listing may show the entry that has this scope. */
    public boolean shows(Action read, Scope entry) {
        return authorizer.decide(read, entry) instanceof Decision.Allow;
    }
}
