package dev.sluice.identity;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.IdentityAction.CreatePrincipal;
import dev.sluice.access.IdentityAction.Identify;
import dev.sluice.access.IdentityAction.ListPrincipals;
import dev.sluice.access.IdentityAction.ReadPrincipal;
import dev.sluice.access.IdentityAction.UpdatePrincipal;
import dev.sluice.access.Permit;
import dev.sluice.access.Principal;
import dev.sluice.catalog.Batches;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The operations on principals. A principal is never deleted, because owners and the audit log refer to it by name. */
@Singleton
public record Principals(Gate gate, IdentityStore store, Clock clock) {
    public Principal identify(Caller caller) {
        return gate.admit(caller, new Identify()).scope().principal();
    }

    public Account create(Caller caller, CreatePrincipal action, Account.@Nullable Subject subject) {
        Permit<CreatePrincipal> permit = gate.admit(caller, action);
        return store.insert(permit, subject, permit.stamp(clock));
    }

    public Account get(Caller caller, String name) {
        return store.find(gate.admit(caller, new ReadPrincipal(name))).orElseThrow(() -> missing(name));
    }

    /** In the order of their names. */
    public Iterator<Account> list(Caller caller, String afterName) {
        Permit<ListPrincipals> permit = gate.admit(caller, new ListPrincipals());
        return Batches.<Account>all(last -> store.list(permit, last == null ? afterName : last.name(), Batches.SIZE))
                .iterator();
    }

    public Account update(Caller caller, UpdatePrincipal action) {
        Permit<UpdatePrincipal> permit = gate.admit(caller, action);
        boolean locksOut = Boolean.TRUE.equals(action.disabled()) || Boolean.FALSE.equals(action.administrator());
        if (locksOut && action.principal().equals(Principal.FIRST_ADMINISTRATOR)) {
            throw CatalogException.invalid("The first administrator can be neither disabled nor demoted, so that there"
                    + " is always a way in. To retire its token, change SLUICE_AUTH_ADMIN_TOKEN.");
        }
        return store.update(permit).orElseThrow(() -> missing(action.principal()));
    }

    static CatalogException missing(String name) {
        return ErrorKind.NOT_FOUND.error("There is no principal " + Text.quote(name) + ".");
    }
}
