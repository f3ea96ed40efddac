package dev.sluice.access;

/** Turns a caller and a target into a scope, in one snapshot. The gate's only way to the backend. */
public interface ScopeResolver {
    /** Resolves as much of the target as exists. Nothing is cached. */
    Scope resolve(Caller caller, Target target);
}
