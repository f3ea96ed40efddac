package dev.sluice.access;

import dev.sluice.access.Audit.Outcome;
import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.Target.TableId;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Admits every request: resolves its target, asks the authorizer, audits the decision, and yields a permit, a 403 or a 404. */
public final class Gate {
    private final ScopeResolver resolver;
    private final Authorizer authorizer;
    private final Audit audit;

    public Gate(ScopeResolver resolver, Authorizer authorizer, Audit audit) {
        this.resolver = resolver;
        this.authorizer = authorizer;
        this.audit = audit;
    }

    public <A extends Action> Permit<A> admit(Caller caller, A action) {
        Scope scope = resolve(caller, action);
        if (authorizer.decide(action, scope) instanceof Decision.Deny denial) {
            audit.decided(action, scope, Outcome.DENIED, denial.reason());
            throw ErrorKind.PERMISSION_DENIED.error(denial.reason());
        }
        Optional<CatalogException> missing = action.target().missingFrom(scope);
        if (missing.isPresent()) {
            audit.decided(action, scope, Outcome.NOT_FOUND, null);
            throw missing.get();
        }
        audit.decided(action, scope, Outcome.ALLOWED, null);
        return new Permit<>(action, scope);
    }

    /** A permit for background work, without asking the authorizer. Empty if the target is gone. */
    public <A extends Action> Optional<Permit<A>> admitSystem(A action) {
        Scope scope = resolver.resolve(Caller.SYSTEM, action.target());
        return action.target().missingFrom(scope).isPresent()
                ? Optional.empty()
                : Optional.of(new Permit<>(action, scope));
    }

    /** For background work: any table that is in use or can be restored. */
    public Optional<TableState> readAsSystem(UUID tableId) {
        return admitSystem(new ReadTable(TableId.active(tableId)))
                .or(() -> admitSystem(new ReadTable(new TableId(tableId, TableStatus.DROPPED))))
                .map(Permit::table);
    }

    /** The entries of a listing that the caller may see, decided in one call to the authorizer. They are not audited. */
    public <T> List<T> visible(List<T> entries, Function<T, Question> question) {
        List<Decision> decisions =
                authorizer.decideAll(entries.stream().map(question).toList());
        if (decisions.size() != entries.size()) {
            throw new IllegalStateException(
                    "The authorizer gave " + decisions.size() + " decisions for " + entries.size() + " questions");
        }
        return IntStream.range(0, entries.size())
                .filter(index -> decisions.get(index) instanceof Decision.Allow)
                .mapToObj(entries::get)
                .toList();
    }

    /** Like {@link #visible}, for scopes without their table's state. All pass if the authorizer needs that. */
    public <T> List<T> possiblyVisible(List<T> entries, Function<T, Question> question) {
        return authorizer.needsTableState() ? entries : visible(entries, question);
    }

    /** See {@link Authorizer#needsTableState}. */
    public boolean needsTableState() {
        return authorizer.needsTableState();
    }

    /** See {@link Authorizer#isLimitedByGrants}. */
    public boolean isLimitedByGrants() {
        return authorizer.isLimitedByGrants();
    }

    /** @deprecated Use {@link #visible}, which asks about many entries at once. */
    @Deprecated(since = "0.2.0")
    public boolean shows(Action read, Scope entry) {
        return authorizer.decide(read, entry) instanceof Decision.Allow;
    }

    /** Finds out who the caller is, and permits nothing. */
    public Principal identify(Caller caller) {
        return resolve(caller, new IdentityAction.Identify()).principal();
    }

    private Scope resolve(Caller caller, Action action) {
        try {
            return resolver.resolve(caller, action.target());
        } catch (CatalogException e) {
            if (e.getCause() instanceof DisabledPrincipal disabled) {
                audit.turnedAwayDisabled(disabled.name(), action, e.getMessage());
            } else if (e.kind() == ErrorKind.UNAUTHENTICATED) {
                audit.turnedAway(
                        action.getClass().getSimpleName(),
                        action.target().toString(),
                        Outcome.UNAUTHENTICATED,
                        e.getMessage());
            }
            throw e;
        }
    }
}
