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
 * @param version the version of the event's table
 * @param proposed for a pre hook, the table as it will be if the change is stored
 * @param rights the callers who must all be authorized for what the hook does: the authors of its action file and
 *     script, and the caller of the request that waits for it, if any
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

    /** Authorizes the action for all of {@link #rights}, within the hook's catalog. Returns the first one's permit. */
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
