package dev.sluice.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.Action;
import dev.sluice.access.Audit;
import dev.sluice.access.Caller;
import dev.sluice.access.Decision;
import dev.sluice.access.DeltaAction.AdoptStaging;
import dev.sluice.access.DeltaAction.CreateStaging;
import dev.sluice.access.DeltaAction.CreateTable;
import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.DeltaAction.WriteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.NamespaceAction.CreateNamespace;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableAt;
import dev.sluice.access.Target.TableName;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.Namespace;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.testing.SampleTables;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Calls a backend as the operations do, but with every action allowed and none of their checks. */
record BackendClient(DeltaBackend backend, Caller caller) {
    BackendClient(DeltaBackend backend) {
        this(backend, Caller.ANONYMOUS);
    }

    <A extends Action> Permit<A> permit(A action) {
        return new Gate(backend, (asked, scope) -> Decision.ALLOW, new Unheard()).admit(caller, action);
    }

    Scope resolve(Target target) {
        return backend.resolve(caller, target);
    }

    TableState load(Target table) {
        return resolve(table).table();
    }

    Namespace addNamespace(Target parent, String name, Location storageRoot) {
        Namespace namespace = namespace(name, storageRoot);
        backend.insertNamespace(permit(new CreateNamespace(parent, namespace.name())), namespace);
        return namespace;
    }

    SchemaName addSchema(CatalogName catalog, String name) {
        addNamespace(catalog, name, null);
        return catalog.schema(name);
    }

    TableState addExternal(SchemaName schema, String name, Location location, Task... tasks) {
        TableState table = SampleTables.external(name, location);
        backend.insert(permit(new CreateTable(schema, table.name())), table, List.of(tasks));
        return table;
    }

    TableState stage(SchemaName schema, String name) {
        TableState staged = SampleTables.staged(name);
        backend.insert(permit(new CreateStaging(schema, staged.name())), staged, List.of());
        return staged;
    }

    Permit<AdoptStaging> adoption(SchemaName schema, TableState staged) {
        return permit(new AdoptStaging(new TableAt(schema, staged.location()), staged.name()));
    }

    boolean adopt(Permit<AdoptStaging> permit) {
        return backend.swap(
                permit, new TableChange(permit.table(), SampleTables.created(permit.table()), null), List.of());
    }

    TableName addManaged(SchemaName schema, String name) {
        assertThat(adopt(adoption(schema, stage(schema, name)))).isTrue();
        return schema.table(name);
    }

    Permit<WriteTable> writing(TableName table) {
        return permit(new WriteTable(table));
    }

    /** Stores the next version, which must succeed. */
    TableChange commit(TableName table) {
        Permit<WriteTable> permit = writing(table);
        TableChange change = SampleTables.nextCommit(permit.table());
        assertThat(backend.swap(permit, change, List.of())).isTrue();
        return change;
    }

    boolean rename(Permit<WriteTable> permit, String name, Task... tasks) {
        TableState renamed = permit.table().renamed(new Name(name), SampleTables.now());
        return backend.swap(permit, new TableChange(permit.table(), renamed, null), List.of(tasks));
    }

    boolean drop(TableName table, Task... tasks) {
        Permit<DeleteTable> permit = permit(new DeleteTable(table));
        return backend.drop(permit, dropOf(permit.scope(), tasks));
    }

    static TableDrop dropOf(Scope scope, Task... tasks) {
        return new TableDrop(
                scope.table().id(),
                scope.table().revision(),
                scope.fullName(Securable.Kind.TABLE),
                SampleTables.now(),
                List.of(tasks));
    }

    static Namespace namespace(String name, Location storageRoot) {
        return new Namespace.Definition(new Name(name), "A comment", Map.of("team", "sales"), storageRoot)
                .create(UUID.randomUUID(), SampleTables.now());
    }

    private record Unheard() implements Audit {
        @Override
        public void decided(Action action, Scope scope, Outcome outcome, String reason) {}

        @Override
        public void turnedAway(String action, String object, Outcome outcome, String reason) {}
    }
}
