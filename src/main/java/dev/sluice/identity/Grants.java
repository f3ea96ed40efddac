package dev.sluice.identity;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.GrantAction.ReadGrants;
import dev.sluice.access.Permit;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable.Kind;
import dev.sluice.catalog.upgrade.Upgrades;
import dev.sluice.identity.GrantStore.Assignments;
import dev.sluice.identity.review.MissingUse;
import dev.sluice.model.CatalogException;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;

/** Reads and changes grants, and transfers ownership. */
@Singleton
public record Grants(Gate gate, GrantStore store, Upgrades upgrades, MissingUse missingUse, Clock clock) {
    /** The grants after a change, and what its grantees still lack to make use of it. */
    public record Changed(Assignments assignments, List<String> warnings) {}

    public Assignments read(Caller caller, ReadGrants action) {
        return store.read(gate.admit(caller, action));
    }

    public Assignments change(Caller caller, ChangeGrants action) {
        return apply(admit(caller, action));
    }

    public Changed changeAndWarn(Caller caller, ChangeGrants action) {
        Permit<ChangeGrants> permit = admit(caller, action);
        return new Changed(apply(permit), missingUse.warnings(permit));
    }

    private Assignments apply(Permit<ChangeGrants> permit) {
        return store.change(permit, permit.stamp(clock));
    }

    private Permit<ChangeGrants> admit(Caller caller, ChangeGrants action) {
        Kind kind = action.kind();
        for (Change change : action.changes()) {
            if (change.granted() && !Privilege.grantableOn(kind).contains(change.privilege())) {
                throw CatalogException.invalid(change.privilege().label() + " cannot be granted on the " + kind.label()
                        + ", which takes "
                        + Privilege.grantableOn(kind).stream()
                                .map(Privilege::label)
                                .collect(Collectors.joining(", "))
                        + ".");
            }
        }
        if (kind == Kind.METASTORE && action.owner() != null) {
            throw CatalogException.invalid("The metastore cannot change its owner. Make a principal an administrator.");
        }
        Permit<ChangeGrants> permit = gate.admit(caller, action);
        if (action.changes().stream().anyMatch(change -> change.granted() && change.privilege() == Privilege.AUDIT)) {
            upgrades.require(Upgrades.RELEASE_0_2, "The privilege AUDIT");
        }
        return permit;
    }
}
