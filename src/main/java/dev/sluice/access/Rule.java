package dev.sluice.access;

import dev.sluice.access.Securable.Kind;
import dev.sluice.model.Text;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A condition on a scope that can say what the caller lacks. */
@FunctionalInterface
public interface Rule {
    /** What the caller would need, or nothing if the rule holds. */
    Optional<String> lacking(Scope scope);

    default Rule and(Rule other) {
        return scope -> lacking(scope).or(() -> other.lacking(scope));
    }

    default Rule or(Rule other) {
        return scope -> lacking(scope).flatMap(first -> other.lacking(scope).map(second -> first + ", or " + second));
    }

    /** Like {@link #or}, but a denial does not mention the alternative. */
    default Rule orQuietly(Rule other) {
        return scope -> lacking(scope).filter(first -> other.lacking(scope).isPresent());
    }

    static Rule of(Predicate<Scope> holds, Function<Scope, String> need) {
        return scope -> holds.test(scope) ? Optional.empty() : Optional.of(need.apply(scope));
    }

    static Rule owner(Kind kind) {
        return of(scope -> scope.owns(kind), scope -> "ownership of " + describe(scope, kind));
    }

    /** A grant on the object, or on a catalog or schema above it. */
    static Rule granted(Privilege privilege, Kind kind) {
        return of(scope -> scope.holds(privilege, kind), scope -> privilege.label() + " on " + describe(scope, kind));
    }

    static Rule grantedOrOwner(Privilege privilege, Kind kind) {
        return granted(privilege, kind).orQuietly(owner(kind));
    }

    private static String describe(Scope scope, Kind kind) {
        if (kind == Kind.METASTORE) {
            return "the metastore";
        }
        return "the " + kind.label() + (scope.find(kind).isPresent() ? " " + Text.quote(scope.fullName(kind)) : "");
    }
}
