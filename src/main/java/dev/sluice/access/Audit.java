package dev.sluice.access;

import org.jspecify.annotations.Nullable;

/** The audit port. Provide a CDI bean of this type to receive every decision in place of the built-in log. */
public interface Audit {
    enum Outcome {
        ALLOWED,
        /** The caller was told that the target does not exist. */
        NOT_FOUND,
        DENIED,
        UNAUTHENTICATED
    }

    void decided(Action action, Scope scope, Outcome outcome, @Nullable String reason);

    /** A request that was refused before its caller was identified. */
    void turnedAway(String action, String object, Outcome outcome, String reason);

    /** A request that was refused because its principal is disabled. */
    default void turnedAwayDisabled(String principal, Action action, String reason) {
        turnedAway(action.getClass().getSimpleName(), action.target().toString(), Outcome.UNAUTHENTICATED, reason);
    }
}
