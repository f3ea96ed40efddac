package dev.sluice.catalog;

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
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.CoverOf;
import dev.sluice.access.Target.CredentialName;
import dev.sluice.access.Target.ExternalLocationName;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.StoragePath;
import dev.sluice.access.Target.TableAt;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.ExportMark;
import dev.sluice.model.Location;
import dev.sluice.model.LogState;
import dev.sluice.model.MetricsReport;
import dev.sluice.model.Name;
import dev.sluice.model.Namespace;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Task;
import dev.sluice.testing.SampleTables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The least that meets {@link DeltaBackendContract}: maps under one lock. It shows that the port needs no SQL. */
class InMemoryBackend implements DeltaBackend {
    private record Node(UUID parentId, Kind kind, Namespace namespace) {
        Securable securable() {
            return new Securable(kind, namespace.id(), namespace.name().text(), namespace.owner());
        }
    }

    private static final class Entry {
        final UUID schemaId;
        final Map<Long, StagedCommit> commits = new HashMap<>();
        final Deque<MetricsReport> reports = new ArrayDeque<>();
        TableState state;

        Entry(UUID schemaId, TableState state) {
            this.schemaId = schemaId;
            this.state = state;
        }

        boolean isLive() {
            return state.status() == TableStatus.STAGED || state.status() == TableStatus.ACTIVE;
        }
    }

    record Export(UUID tableId, Location location, ExportMark mark) {}

    /** An external location, or a storage credential, which has no URL. */
    record StorageObject(Securable securable, Location url) {}

    // In a server, other ports read or write these. Here the fixture does.
    final InMemoryAccess access = new InMemoryAccess();
    final Map<UUID, Integer> taskCounts = new HashMap<>();
    final Map<UUID, Long> hooksRevisions = new HashMap<>();
    final Map<UUID, Export> exports = new HashMap<>();
    final List<StorageObject> storageObjects = new ArrayList<>();
    final Set<UUID> storageAhead = new HashSet<>();

    private final Map<UUID, Node> namespaces = new HashMap<>();
    private final Map<UUID, Entry> tables = new TreeMap<>();

    /** Advances the table's revision, so that a commit in flight starts again and sees the export. */
    synchronized void addExport(Export export) {
        exports.put(export.mark().exportId(), export);
        Entry entry = tables.get(export.tableId());
        entry.state = SampleTables.withLog(entry.state, entry.state.log(), entry.state.revision() + 1);
    }

    @Override
    public synchronized Scope resolve(Caller caller, Target target) {
        return completed(find(new Scope(access.authenticate(caller), Set.of(), List.of(), null), target));
    }

    private Scope find(Scope top, Target target) {
        if (target instanceof CatalogName name) {
            return down(top, Kind.METASTORE, name.catalog());
        }
        if (target instanceof SchemaName name) {
            return down(find(top, new CatalogName(name.catalog())), Kind.CATALOG, name.schema());
        }
        if (target instanceof TableName name) {
            Scope schema = find(top, name.parent());
            return scopeOf(schema, entry -> isNamed(entry, schema.leaf().id(), Name.lookupKey(name.table())));
        }
        if (target instanceof TableAt at) {
            Scope schema = find(top, at.schema());
            return scopeOf(
                    schema,
                    entry -> entry.isLive()
                            && entry.schemaId.equals(schema.leaf().id())
                            && entry.state.location().equals(at.location()));
        }
        if (target instanceof TableId id) {
            return scopeOf(top, entry -> entry.state.id().equals(id.id()) && entry.state.status() == id.status());
        }
        if (target instanceof StoragePath path) {
            Scope table = scopeOf(
                    top, entry -> entry.isLive() && entry.state.location().contains(path.location()));
            return table.table() != null ? table : find(top, new CoverOf(path.location()));
        }
        return storageObjects.stream()
                .filter(object -> isTarget(object, target))
                .findAny()
                .map(object -> top.child(object.securable(), null, Set.of()))
                .orElse(top);
    }

    @Override
    public synchronized void insert(Permit<? extends DeltaAction> permit, TableState table, List<Task> tasks) {
        UUID schemaId = node(permit.scope().get(Kind.SCHEMA)).namespace().id();
        requireFreeName(schemaId, table);
        Stream<Location> taken = table.isManaged() ? tableLocations() : occupied();
        if (taken.anyMatch(table.location()::overlaps)) {
            throw CatalogException.invalid("The location is taken.");
        }
        tables.put(table.id(), new Entry(schemaId, table));
        queue(table.id(), tasks);
    }

    @Override
    public synchronized boolean swap(Permit<? extends TableWrite> permit, TableChange change, List<Task> tasks) {
        Entry entry = tables.get(permit.table().id());
        if (!isAt(permit.table().id(), permit.table().revision()) || !namespaces.containsKey(entry.schemaId)) {
            return false;
        }
        if (change.commit() != null && storageAhead.contains(entry.state.id())) {
            throw StorageAhead.refusal(entry.state);
        }
        requireFreeName(entry.schemaId, change.after());
        entry.state = change.after().publishedThrough(entry.state.log().publishedVersion());
        if (change.commit() != null) {
            entry.commits.put(change.commit().version(), change.commit());
        }
        queue(entry.state.id(), tasks);
        return true;
    }

    @Override
    public synchronized void markPublished(Permit<? extends TableWrite> permit, long version) {
        Entry entry = tables.get(permit.table().id());
        entry.state = entry.state.publishedThrough(version);
    }

    @Override
    public synchronized Optional<StagedCommit> commitAt(Permit<?> permit, long version) {
        return Optional.ofNullable(tables.get(permit.table().id()).commits.get(version));
    }

    @Override
    public synchronized boolean drop(Permit<DeleteTable> permit, TableDrop drop) {
        boolean unmoved = isAt(drop.tableId(), drop.revision());
        if (unmoved) {
            apply(drop);
        }
        return unmoved;
    }

    @Override
    public synchronized List<Scope> listTables(Permit<ListTables> permit, String afterKey, int limit) {
        return activeUnder(permit.scope())
                .filter(entry -> entry.state.name().key().compareTo(afterKey) > 0)
                .sorted(Comparator.comparing(entry -> entry.state.name().key()))
                .limit(limit)
                .map(entry -> completed(scopeOf(permit.scope(), entry)))
                .toList();
    }

    @Override
    public synchronized List<Scope> tablesUnder(Permit<DeleteNamespace> permit, UUID afterId, int limit) {
        return activeUnder(permit.scope())
                .filter(entry -> afterId == null || entry.state.id().compareTo(afterId) > 0)
                .limit(limit)
                .map(entry -> completed(scopeOf(permit.scope(), entry)))
                .toList();
    }

    @Override
    public synchronized boolean isOccupied(Permit<?> permit, Location location) {
        return occupied().anyMatch(location::overlaps);
    }

    @Override
    public synchronized void addReport(Permit<ReportMetrics> permit, MetricsReport report) {
        tables.get(permit.table().id()).reports.addFirst(report);
    }

    @Override
    public synchronized List<MetricsReport> reports(Permit<ReadTable> permit) {
        return tables.get(permit.table().id()).reports.stream()
                .limit(REPORTS_KEPT)
                .toList();
    }

    @Override
    public synchronized Namespace describe(Permit<?> permit, Kind kind) {
        return node(permit.scope().get(kind)).namespace();
    }

    @Override
    public synchronized void insertNamespace(Permit<CreateNamespace> permit, Namespace namespace) {
        Securable parent = permit.scope().leaf();
        Location root = namespace.storageRoot();
        if (root != null && occupied().anyMatch(taken -> taken.contains(root))) {
            throw CatalogException.invalid("The storage root is taken.");
        }
        store(
                parent.kind() == Kind.METASTORE
                        ? new Node(parent.id(), Kind.CATALOG, namespace)
                        : new Node(node(parent).namespace().id(), Kind.SCHEMA, namespace));
    }

    @Override
    public synchronized Namespace updateNamespace(Permit<UpdateNamespace> permit, UnaryOperator<Namespace> change) {
        Node node = node(permit.scope().leaf());
        Namespace changed = change.apply(node.namespace());
        store(new Node(node.parentId(), node.kind(), changed));
        return changed;
    }

    @Override
    public synchronized List<ScopedNamespace> listNamespaces(
            Permit<ListNamespaces> permit, String afterKey, int limit) {
        return children(permit.scope().leaf().id())
                .filter(node -> node.namespace().name().key().compareTo(afterKey) > 0)
                .sorted(Comparator.comparing(node -> node.namespace().name().key()))
                .limit(limit)
                .map(node -> new ScopedNamespace(
                        completed(permit.scope().child(node.securable(), null, Set.of())), node.namespace()))
                .toList();
    }

    @Override
    public synchronized boolean dropNamespace(Permit<DeleteNamespace> permit, List<TableDrop> drops) {
        UUID id = node(permit.scope().leaf()).namespace().id();
        if (!drops.stream().allMatch(drop -> isAt(drop.tableId(), drop.revision()))) {
            return false;
        }
        if (activeUnder(permit.scope()).count() > drops.size()
                || (!permit.action().force() && children(id).findAny().isPresent())) {
            throw ErrorKind.NOT_EMPTY.error("The namespace is not empty.");
        }
        drops.forEach(this::apply);
        namespaces.values().removeIf(node -> node.parentId().equals(id));
        namespaces.remove(id);
        return true;
    }

    private void apply(TableDrop drop) {
        Entry entry = tables.get(drop.tableId());
        if (entry.state.isManaged()) {
            entry.state = SampleTables.dropped(entry.state, drop.stamp());
        } else {
            tables.remove(drop.tableId());
        }
        queue(drop.tableId(), drop.tasks());
    }

    private void queue(UUID tableId, List<Task> tasks) {
        taskCounts.merge(tableId, tasks.size(), Integer::sum);
    }

    private void store(Node node) {
        Namespace namespace = node.namespace();
        if (child(node.parentId(), namespace.name().key())
                .filter(holder -> !holder.namespace().id().equals(namespace.id()))
                .isPresent()) {
            throw (node.kind() == Kind.CATALOG ? ErrorKind.CATALOG_EXISTS : ErrorKind.SCHEMA_EXISTS)
                    .error("The name is taken.");
        }
        namespaces.put(namespace.id(), node);
    }

    private void requireFreeName(UUID schemaId, TableState table) {
        if (table.status() == TableStatus.ACTIVE
                && tables.values().stream()
                        .anyMatch(other -> isNamed(other, schemaId, table.name().key())
                                && !other.state.id().equals(table.id()))) {
            throw ErrorKind.TABLE_EXISTS.error("The name is taken.");
        }
    }

    private boolean isAt(UUID tableId, long revision) {
        return tables.containsKey(tableId) && tables.get(tableId).state.revision() == revision;
    }

    private static boolean isNamed(Entry entry, UUID schemaId, String key) {
        return entry.state.status() == TableStatus.ACTIVE
                && entry.schemaId.equals(schemaId)
                && entry.state.name().key().equals(key);
    }

    private Node node(Securable namespace) {
        Node node = namespaces.get(namespace.id());
        if (node == null) {
            throw (namespace.kind() == Kind.CATALOG ? ErrorKind.NO_SUCH_CATALOG : ErrorKind.NO_SUCH_SCHEMA)
                    .error("The namespace has been deleted.");
        }
        return node;
    }

    private Stream<Node> children(UUID parentId) {
        return namespaces.values().stream().filter(node -> node.parentId().equals(parentId));
    }

    private Optional<Node> child(UUID parentId, String key) {
        return children(parentId)
                .filter(node -> node.namespace().name().key().equals(key))
                .findAny();
    }

    private Stream<Entry> activeUnder(Scope namespace) {
        UUID id = namespace.leaf().id();
        return tables.values().stream()
                .filter(entry -> entry.state.status() == TableStatus.ACTIVE)
                .filter(entry -> entry.schemaId.equals(id)
                        || namespaces.get(entry.schemaId).parentId().equals(id));
    }

    private Stream<Location> tableLocations() {
        return Stream.concat(
                tables.values().stream().map(entry -> entry.state.location()),
                exports.values().stream().map(Export::location));
    }

    private Stream<Location> occupied() {
        Stream<Location> roots = namespaces.values().stream()
                .flatMap(node -> Stream.ofNullable(node.namespace().storageRoot()));
        return Stream.concat(tableLocations(), roots.map(TableLayout::managedArea));
    }

    private Scope down(Scope scope, Kind parent, String name) {
        return scope.find(parent)
                .flatMap(found -> child(found.id(), Name.lookupKey(name)))
                .map(node -> scope.child(node.securable(), null, Set.of()))
                .orElse(scope);
    }

    private Scope scopeOf(Scope above, Predicate<Entry> wanted) {
        return tables.values().stream()
                .filter(wanted)
                .findAny()
                .map(entry -> scopeOf(above, entry))
                .orElse(above);
    }

    private Scope scopeOf(Scope above, Entry entry) {
        Scope scope = above;
        Node schema = namespaces.get(entry.schemaId);
        for (Node parent : schema == null ? List.<Node>of() : List.of(namespaces.get(schema.parentId()), schema)) {
            if (scope.find(parent.kind()).isEmpty()) {
                scope = scope.child(parent.securable(), null, Set.of());
            }
        }
        return scope.child(Securable.of(entry.state), withExportMarks(entry.state), Set.of());
    }

    /** Adds the grants and the hooks' revision. */
    private Scope completed(Scope scope) {
        long hooksRevision = scope.find(Kind.CATALOG)
                .map(catalog -> hooksRevisions.get(catalog.id()))
                .orElse(0L);
        return access.withGrants(
                new Scope(scope.principal(), scope.grants(), scope.securables(), scope.table(), hooksRevision));
    }

    private TableState withExportMarks(TableState table) {
        List<ExportMark> marks = exports.values().stream()
                .filter(export -> export.tableId().equals(table.id()))
                .map(Export::mark)
                .toList();
        LogState log = table.log();
        return SampleTables.withLog(
                table,
                new LogState(
                        log.latest(),
                        log.unpublished(),
                        log.lastMetadataChange(),
                        log.highWaterMark(),
                        log.uniform(),
                        marks),
                table.revision());
    }

    private static boolean isTarget(StorageObject object, Target target) {
        boolean isLocation = object.securable().kind() == Kind.EXTERNAL_LOCATION;
        if (target instanceof CoverOf cover) {
            return isLocation && object.url().contains(cover.location());
        }
        return (isLocation ? target instanceof ExternalLocationName : target instanceof CredentialName)
                && Name.lookupKey(target.toString())
                        .equals(Name.lookupKey(object.securable().name()));
    }
}
