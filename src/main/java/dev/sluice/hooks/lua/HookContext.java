package dev.sluice.hooks.lua;

import dev.sluice.access.Action;
import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a module may know of the hook that calls it.
 *
 * @param version of the event's table
 * @param proposed for a pre hook, the table as it will be if the change is stored
 * @param rights everyone who must be allowed what the hook does: the authors of its action file and of its script and,
 *     while a request waits for it, that request's caller
 * @param dryRun if so, a module must change nothing and send nothing
 */
public record HookContext(
        UUID catalogId,
        String catalog,
        String schema,
        String table,
        UUID tableId,
        long version,
        @Nullable TableState proposed,
        List<Caller> rights,
        boolean pre,
        boolean dryRun,
        Deadline deadline) {

    /** The first author's permit, if all of {@link #rights} are allowed the action on one object of the hook's own catalog. */
    public <A extends Action> Permit<A> admit(Gate gate, A action) {
        List<Permit<A>> permits =
                rights.stream().map(caller -> gate.admit(caller, action)).toList();
        UUID object = permits.get(0).scope().leaf().id();
        for (Permit<A> permit : permits) {
            if (permit.scope()
                    .find(Securable.Kind.CATALOG)
                    .filter(found -> found.id().equals(catalogId))
                    .isEmpty()) {
                throw outsideCatalog();
            }
            if (!permit.scope().leaf().id().equals(object)) {
                throw ErrorKind.UNAVAILABLE.error(
                        Text.quote(action.target()) + " was replaced while a hook read it. Try again.");
            }
        }
        return permits.get(0);
    }

    /** Fails unless a name that the script gave is that of the hook's own catalog. */
    public void requireOwnCatalog(String name) {
        if (!Text.fold(name).equals(Text.fold(catalog))) {
            throw outsideCatalog();
        }
    }

    private CatalogException outsideCatalog() {
        return ErrorKind.PERMISSION_DENIED.error(
                "A hook of the catalog " + Text.quote(catalog) + " cannot reach outside it.");
    }
}
