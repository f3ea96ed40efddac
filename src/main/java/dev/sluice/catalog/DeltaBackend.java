package dev.sluice.catalog;

import dev.sluice.access.Action.TableWrite;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.DeltaAction.ListTables;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.DeltaAction.ReportMetrics;
import dev.sluice.access.NamespaceAction.CreateNamespace;
import dev.sluice.access.NamespaceAction.DeleteNamespace;
import dev.sluice.access.NamespaceAction.ListNamespaces;
import dev.sluice.access.NamespaceAction.UpdateNamespace;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.ScopeResolver;
import dev.sluice.access.Securable;
import dev.sluice.model.Location;
import dev.sluice.model.MetricsReport;
import dev.sluice.model.Namespace;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The storage port: atomic primitives, and no Delta rules. A CDI bean of this type replaces the built-in one.
 *
 * <p>Every method acts on the objects of its permit's scope, by id, and is durable when it returns. A taken name fails
 * with the matching {@code *_EXISTS} kind, a parent that has gone with {@code NO_SUCH_*}, and an outage with
 * {@code UNAVAILABLE}. A method that returns false has changed nothing, because the table moved on.
 */
public interface DeltaBackend extends ScopeResolver {
    /** How many metrics reports are kept for each table. */
    int REPORTS_KEPT = 100;

    /** Adds a staged table, an external one or a view to the permit's schema. Its location must overlap no other table's. */
    void insert(Permit<? extends DeltaAction> permit, TableState table, List<Task> tasks);

    /** Stores the new state, its commit and its tasks together, if the table is still at the revision that the permit saw. */
    boolean swap(Permit<? extends TableWrite> permit, TableChange change, List<Task> tasks);

    /** Raises the watermark, and never lowers it. The revision stays. */
    void markPublished(Permit<? extends TableWrite> permit, long version);

    /** The ratified commit of a version, published or not, unless its record has been pruned. */
    Optional<StagedCommit> commitAt(Permit<?> permit, long version);

    /** Frees the table's name. A managed table keeps its record and its location; any other is forgotten. */
    boolean drop(Permit<DeleteTable> permit, TableDrop drop);

    /** Up to {@code limit} active tables of the permit's schema, in the order of their keys, after the given key. */
    List<Scope> listTables(Permit<ListTables> permit, String afterKey, int limit);

    /** Like {@link #listTables}, for every table that a forced drop would take, in the order of their ids. */
    List<Scope> tablesUnder(Permit<DeleteNamespace> permit, @Nullable UUID afterId, int limit);

    /** Whether the location is at, inside or above a table, an export, or the managed area of a storage root. */
    boolean isOccupied(Permit<?> permit, Location location);

    void addReport(Permit<ReportMetrics> permit, MetricsReport report);

    /** Newest first. */
    List<MetricsReport> reports(Permit<ReadTable> permit);

    /** The whole of the permit's catalog or schema. */
    Namespace describe(Permit<?> permit, Securable.Kind kind);

    /** Its storage root may be shared, but must not lie inside a table or the managed area of another root. */
    void insertNamespace(Permit<CreateNamespace> permit, Namespace namespace);

    Namespace updateNamespace(Permit<UpdateNamespace> permit, UnaryOperator<Namespace> change);

    /** Up to {@code limit} children of the permit's metastore or catalog, in the order of their keys, after the given key. */
    List<ScopedNamespace> listNamespaces(Permit<ListNamespaces> permit, String afterKey, int limit);

    /**
     * Drops exactly the given tables and deletes the namespace, with its schemas if the drop is forced, or does nothing.
     * Fails with {@code NOT_EMPTY} if anything else remains in it.
     */
    boolean dropNamespace(Permit<DeleteNamespace> permit, List<TableDrop> tables);
}
