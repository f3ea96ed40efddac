package dev.sluice.catalog.table;

import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.DeltaAction.ListTables;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.DeltaAction.RenameTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.Target;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableName;
import dev.sluice.catalog.Batches;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.Drops;
import dev.sluice.catalog.Observers;
import dev.sluice.catalog.RequestBudget;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableSummary;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Name;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Loads, lists, renames and drops tables. */
@Singleton
public record Tables(Gate gate, DeltaBackend backend, Observers observers, RequestBudget budget, Clock clock) {
    public ScopedTable load(Caller caller, Target table) {
        return ScopedTable.of(gate.admit(caller, new ReadTable(table)).scope());
    }

    /** Fails as a load does if the caller may not know. */
    public boolean exists(Caller caller, TableName table) {
        Set<ErrorKind> missing = Set.of(ErrorKind.NO_SUCH_CATALOG, ErrorKind.NO_SUCH_SCHEMA, ErrorKind.NO_SUCH_TABLE);
        return CatalogException.unless(missing::contains, () -> load(caller, table))
                .isPresent();
    }

    /** The tables that the caller may see, in the order of their keys, fetched in batches as they are consumed. */
    public Iterator<ScopedTable> list(Caller caller, SchemaName schema, String afterKey) {
        return new TableListing(gate, backend, budget, gate.admit(caller, new ListTables(schema)), afterKey);
    }

    /** The names that the caller may see among a schema's first tables. They are read whole only if the authorizer needs that. */
    public List<String> firstNames(Caller caller, SchemaName schema) {
        Permit<ListTables> permit = gate.admit(caller, new ListTables(schema));
        List<Scope> tables = gate.needsTableState()
                ? backend.listTables(permit, "", 10)
                : backend.summarizeTables(permit, "", Batches.SIZE).stream()
                        .map(TableSummary::scope)
                        .toList();
        return gate
                .visible(
                        tables,
                        table -> new Question(
                                new ReadTable(schema.table(table.leaf().name())), table))
                .stream()
                .map(table -> table.leaf().name())
                .toList();
    }

    public void rename(Caller caller, TableName table, Name newName) {
        SwapRetry.untilSwapped(() -> {
            Permit<RenameTable> permit = gate.admit(caller, new RenameTable(table, newName));
            TableState before = permit.table();
            if (before.name().equals(newName)) {
                return Optional.of(before);
            }
            TableState after = before.renamed(newName, permit.stamp(clock));
            List<Task> tasks = observers.beforeStoring(
                    new TableEvent(TableEvent.Kind.RENAME, caller, permit.scope(), before, after, null));
            return backend.swap(permit, new TableChange(before, after, null), tasks)
                    ? Optional.of(after)
                    : Optional.empty();
        });
    }

    public void drop(Caller caller, Target table) {
        Drops drops = new Drops(backend, observers, caller);
        SwapRetry.untilSwapped(() -> {
            Permit<DeleteTable> permit = gate.admit(caller, new DeleteTable(table));
            boolean dropped = drops.attempt(
                    permit, Stream.of(permit.scope()), permit.stamp(clock), only -> backend.drop(permit, only.get(0)));
            return dropped ? Optional.of(permit) : Optional.empty();
        });
    }
}
