package dev.sluice.access;

/** The authorization port. Provide a CDI bean of this type to replace the built-in {@link GrantAuthorizer}. */
public interface Authorizer {
    /**
     * Decides whether the scope's principal may take the action. If the target is missing from the scope, the question is
     * whether the caller may learn that: allowing then yields a 404.
     */
    Decision decide(Action action, Scope scope);
}
