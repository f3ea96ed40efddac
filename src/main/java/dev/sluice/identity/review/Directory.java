package dev.sluice.identity.review;

import dev.sluice.access.Grant;
import dev.sluice.access.GrantAction;
import dev.sluice.access.GrantAction.ReadGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.IdentityAction.ListGroups;
import dev.sluice.access.Permit;
import dev.sluice.access.Principal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The port that reads principals, groups and grants across many objects. Listings are in the order of their names. */
public interface Directory {
    /**
     * An enabled principal, or a group as its least privileged member would be.
     *
     * @param principal has its stored groups and those of its latest JWT
     */
    record Member(Principal principal, boolean isGroup) {}

    record Group(String name, long members) {}

    /** What a grant to a name would reach. */
    enum Standing {
        PRINCIPAL,
        DISABLED,
        /** A group with a member. */
        GROUP,
        /** Neither a principal, nor a group with a member. */
        UNKNOWN
    }

    /** The grants to each grantee on the objects of the permit's scope, and on the metastore. */
    Map<String, Set<Grant>> grants(Permit<? extends GrantAction> permit);

    List<Member> everyone(Permit<ReadGrants> permit, String afterName, int limit);

    /** None, unless the name is a principal's. */
    List<String> groupsOf(Permit<?> permit, Grantee name);

    /** The groups that have a member, a grant or an object. */
    List<Group> groups(Permit<ListGroups> permit, String afterName, int limit);

    List<String> members(Permit<ListGroups> permit, Grantee group, String afterName, int limit);

    Map<String, Standing> standingOf(Collection<String> names);
}
