package dev.sluice.identity;

import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.GrantAction.ReadGrants;
import dev.sluice.access.Permit;
import dev.sluice.access.Privilege;
import dev.sluice.model.Stamp;
import java.util.Map;
import java.util.Set;

/** The storage port for grants and owners. */
public interface GrantStore {
    /** The privileges granted on the object itself, in the order of their grantees' names. */
    record Assignments(String owner, Map<String, Set<Privilege>> byGrantee) {}

    Assignments read(Permit<ReadGrants> permit);

    /** Applies all the changes or none. A grantee that is not a principal becomes a group. */
    Assignments change(Permit<ChangeGrants> permit, Stamp stamp);
}
