package dev.sluice.postgres.catalog;

import dev.sluice.access.Action.TableWrite;
import dev.sluice.access.Caller;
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
import dev.sluice.access.Securable;
import dev.sluice.access.Target;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.ScopedNamespace;
import dev.sluice.catalog.TableCounters;
import dev.sluice.catalog.TableDrop;
import dev.sluice.catalog.TableSummary;
import dev.sluice.catalog.events.EditEvents;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventType;
import dev.sluice.model.Location;
import dev.sluice.model.MetricsReport;
import dev.sluice.model.Namespace;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Task;
import dev.sluice.postgres.events.EventWriter;
import dev.sluice.postgres.sql.Database;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The default {@link DeltaBackend}. It takes the ids out of each permit and hands the work to the class that has the SQL. */
@Singleton
@DefaultBean
final class PostgresBackend implements DeltaBackend {
    private final Database database;
    private final ScopeQueries scopes;
    private final CallerQueries callers;
    private final TableWrites tables;
    private final LocationGuard locations;
    private final StorageClaims claims;
    private final NamespaceRepository namespaces;
    private final MetricsRepository metrics;
    private final EventWriter events;

    PostgresBackend(
            Database database,
            ScopeQueries scopes,
            CallerQueries callers,
            TableWrites tables,
            LocationGuard locations,
            StorageClaims claims,
            NamespaceRepository namespaces,
            MetricsRepository metrics,
            EventWriter events) {
        this.database = database;
        this.scopes = scopes;
        this.callers = callers;
        this.tables = tables;
        this.locations = locations;
        this.claims = claims;
        this.namespaces = namespaces;
        this.metrics = metrics;
        this.events = events;
    }

    @Override
    public Scope resolve(Caller caller, Target target) {
        return scopes.resolve(caller, target);
    }

    @Override
    public void insert(Permit<? extends DeltaAction> permit, TableState table, List<Task> tasks) {
        Runnable insert = () -> tables.insert(permit.scope().get(Securable.Kind.SCHEMA), table, tasks);
        if (table.status() == TableStatus.STAGED) {
            insert.run();
        } else {
            events.with(TableEvents.created(permit, table), insert);
        }
    }

    /** A commit's own record is its event, so a commit needs no transaction. */
    @Override
    public boolean swap(Permit<? extends TableWrite> permit, TableChange change, List<Task> tasks) {
        if (change.commit() != null) {
            return tables.swap(permit.table(), change, tasks);
        }
        if (permit.table().status() != TableStatus.STAGED) {
            return events.ifChanged(
                    TableEvents.edited(permit, change), () -> tables.swap(permit.table(), change, tasks));
        }
        return events.ifChanged(TableEvents.created(permit, change.after()).atVersion(0L), () -> {
            boolean created = tables.swap(permit.table(), change, tasks);
            if (created) {
                events.addAuthor(change.after(), permit.scope().principal().name());
            }
            return created;
        });
    }

    @Override
    public void markPublished(Permit<? extends TableWrite> permit, long version) {
        tables.markPublished(permit.table().id(), version);
    }

    @Override
    public Optional<StagedCommit> commitAt(Permit<?> permit, long version) {
        return database.sql("select * from commits where table_id = :id and version = :version")
                .bind("id", permit.table().id())
                .bind("version", version)
                .first(row -> new StagedCommit(
                        version,
                        row.getLong("commit_timestamp"),
                        row.getString("file_name"),
                        row.getLong("file_size"),
                        row.getLong("file_modification_timestamp")));
    }

    @Override
    public boolean drop(Permit<DeleteTable> permit, TableDrop drop) {
        return events.ifChanged(TableEvents.dropped(permit, drop), () -> tables.drop(List.of(drop)));
    }

    @Override
    public boolean withoutWriters(
            Permit<?> permit, Map<UUID, TableCounters> seen, Predicate<Map<UUID, TableCounters>> drop) {
        return unlessLost(() -> database.run(() -> requireWon(drop.test(tables.lock(seen.keySet())))));
    }

    @Override
    public List<Scope> listTables(Permit<ListTables> permit, String afterKey, int limit) {
        return scopes.tablesIn(permit.scope(), afterKey, limit);
    }

    @Override
    public List<TableSummary> summarizeTables(Permit<ListTables> permit, String afterKey, int limit) {
        return scopes.summariesIn(permit.scope(), afterKey, limit);
    }

    @Override
    public List<Scope> tablesUnder(Permit<DeleteNamespace> permit, @Nullable UUID afterId, int limit) {
        return scopes.tablesUnder(permit.scope(), afterId, limit);
    }

    @Override
    public boolean isOccupied(Permit<?> permit, Location location) {
        return locations.overlapsTable(location) || locations.overlapsManagedArea(location);
    }

    @Override
    public void addReport(Permit<ReportMetrics> permit, MetricsReport report) {
        metrics.add(permit.table().id(), report);
    }

    @Override
    public List<MetricsReport> reports(Permit<ReadTable> permit) {
        return metrics.recent(permit.table().id());
    }

    @Override
    public Namespace describe(Permit<?> permit, Securable.Kind kind) {
        return namespaces.describe(permit.scope().get(kind));
    }

    @Override
    public void insertNamespace(Permit<CreateNamespace> permit, Namespace namespace) {
        Securable parent = permit.scope().leaf();
        EventObject created = EventObject.childOf(
                permit.scope(), NamespaceRepository.childKind(parent), namespace.id(), namespace.name());
        events.with(
                Event.of(EventType.CREATE, permit, created)
                        .with("storage-root", Objects.toString(namespace.storageRoot(), null)),
                () -> claims.withStorageRoot(namespace.storageRoot(), () -> namespaces.insert(parent, namespace)));
    }

    @Override
    public Namespace updateNamespace(Permit<UpdateNamespace> permit, UnaryOperator<Namespace> change) {
        return namespaces.change(permit.scope().leaf(), before -> {
            Namespace after = change.apply(before);
            events.add(new EditEvents(permit)
                    .name(before.name(), after.name())
                    .owner(before.owner(), after.owner())
                    .field("comment", before.comment(), after.comment())
                    .properties(before.properties(), after.properties())
                    .toList());
            return after;
        });
    }

    @Override
    public List<ScopedNamespace> listNamespaces(Permit<ListNamespaces> permit, String afterKey, int limit) {
        return callers.withGrants(
                namespaces.children(permit.scope(), afterKey, limit),
                ScopedNamespace::scope,
                (child, scope) -> new ScopedNamespace(scope, child.namespace()));
    }

    @Override
    public boolean dropNamespace(Permit<DeleteNamespace> permit, List<TableDrop> drops) {
        return unlessLost(() ->
                namespaces.remove(permit.scope().leaf(), permit.action().force(), () -> {
                    requireWon(tables.drop(drops));
                    events.add(drops.stream()
                            .map(drop -> TableEvents.dropped(permit, drop))
                            .toList());
                    events.add(Event.of(EventType.DROP, permit)
                            .with("force", permit.action().force()));
                }));
    }

    private static void requireWon(boolean won) {
        if (!won) {
            throw new LostSwap();
        }
    }

    private static boolean unlessLost(Runnable transaction) {
        try {
            transaction.run();
            return true;
        } catch (LostSwap e) {
            return false;
        }
    }

    /** Thrown to roll back the earlier drops when a table has changed since it was read. */
    private static final class LostSwap extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
