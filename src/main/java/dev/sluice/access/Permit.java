package dev.sluice.access;

import dev.sluice.model.Stamp;
import dev.sluice.model.TableState;
import java.time.Clock;
import java.util.Objects;

/** Proof that an action was allowed, bound by id to the objects that the decision saw. Only the {@link Gate} makes one. */
public final class Permit<A> {
    private final A action;
    private final Scope scope;

    Permit(A action, Scope scope) {
        this.action = action;
        this.scope = scope;
    }

    public A action() {
        return action;
    }

    public Scope scope() {
        return scope;
    }

    /** The table that the action is about, as it was when the decision was made. */
    public TableState table() {
        return Objects.requireNonNull(scope.table(), "the action is not about a table");
    }

    public Stamp stamp(Clock clock) {
        return new Stamp(scope.principal().name(), clock.millis());
    }
}
