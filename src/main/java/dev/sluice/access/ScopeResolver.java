package dev.sluice.access;

/** The part of a backend that the {@link Gate} calls. It runs before any decision, so it is the one call without a permit. */
public interface ScopeResolver {
    /**
     * Authenticates the caller and reads everything that a decision needs, as of one moment after this call began.
     *
     * <p>The principal, by type of {@link Caller}:
     *
     * <ul>
     *   <li>{@code Known}: the one that it carries, with no grants.
     *   <li>{@code Token}: the token's owner.
     *   <li>{@code Named}: the principal of that name, with its stored groups and those of its latest JWT. With authentication
     *       off, an unrestricted principal of that name.
     *   <li>{@code Outside}: the principal with that issuer and subject, which the first call creates under the given name. It
     *       has its stored groups and the given ones, except any that is a principal's name.
     * </ul>
     *
     * <p>The rest of the scope:
     *
     * <ul>
     *   <li>As much of the {@link Target} as exists, outermost first. Names match in any letter case.
     *   <li>The grants of the principal and its groups, on those objects and on the metastore.
     *   <li>The catalog's {@link Scope#hooksRevision}. Hook files are read again only when it changes, and not at all for 0.
     *   <li>In the table's log state, a mark for each export that is not being removed. Commits wake only these exports.
     * </ul>
     *
     * <p>Fails with {@code UNAUTHENTICATED} for a token that is unknown, expired or revoked, for a principal that is unknown
     * or disabled, and for a new outside user whose name is taken. A missing target is not an error. For a disabled
     * principal, throw {@link DisabledPrincipal#refusal}, so that the attempt is recorded under its name.
     */
    Scope resolve(Caller caller, Target target);
}
