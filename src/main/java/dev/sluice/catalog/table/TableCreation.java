package dev.sluice.catalog.table;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.AdoptStaging;
import dev.sluice.access.DeltaAction.CreateStaging;
import dev.sluice.access.DeltaAction.CreateTable;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.StorageAction;
import dev.sluice.access.Target;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableAt;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.Observers;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.commit.CommitCheck;
import dev.sluice.catalog.location.Credentials;
import dev.sluice.catalog.location.ManagedStorage;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.Name;
import dev.sluice.model.Stamp;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.TableStorage;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

/** Stages and creates tables. */
@Singleton
public record TableCreation(
        Gate gate,
        DeltaBackend backend,
        ManagedStorage managedStorage,
        ManagedFolders folders,
        Credentials credentials,
        CommitCheck commitCheck,
        Observers observers,
        Limits limits,
        Clock clock) {
    /** A staging table, and what its creator needs to write version 0. */
    public record Staging(Scope scope, TableState table, ManagedContract contract, StorageCredential credential) {}

    /** Reserves an id and a location. The name stays free for anyone until the table is created. */
    public Staging stage(Caller caller, SchemaName schema, Name name) {
        Permit<CreateStaging> permit = gate.admit(caller, new CreateStaging(schema, name));
        TableState staged = reserve(permit, table -> credentials.requireVendable(table.location()));
        return new Staging(permit.scope(), staged, contractOf(staged), credentials.forNewStaging(permit, staged));
    }

    /** Stages a table whose version 0 the server writes, and so vends nothing. If the check fails, nothing is reserved. */
    public TableState reserve(Permit<CreateStaging> permit, Consumer<TableState> check) {
        Name name = permit.action().name();
        if (backend.isNameTaken(permit)) {
            throw ErrorKind.TABLE_EXISTS.error("A table named " + Text.quote(name) + " already exists in this schema.");
        }
        UUID id = UUID.randomUUID();
        TableState staged = TableState.staged(id, name, managedStorage.allocate(permit, id), permit.stamp(clock));
        limits.check(staged.location());
        check.accept(staged);
        folders.prepare(staged.location());
        backend.insert(permit, staged, List.of());
        return staged;
    }

    /** Turns the staging table at a location into a managed table, which must meet the contract that staging advertised. */
    public ScopedTable createManaged(Caller caller, SchemaName schema, Location location, TableDefinition request) {
        return create(caller, new TableAt(schema, location), request, permit -> {
            TableState staged = permit.table();
            ManagedContract contract = contractOf(staged);
            // A request that is invalid by itself is refused, even if version 0 would override it.
            contract.check(staged.id(), request.metadata());
            request.applyTo(staged, permit.stamp(clock), limits);
            TableDefinition logged = commitCheck.checkVersionZero(staged, request);
            try {
                contract.check(staged.id(), logged.metadata());
                return logged.requireUniformIffEnabled();
            } catch (CatalogException e) {
                throw e.kind().error("In the commit file of version 0: " + e.getMessage(), e);
            }
        });
    }

    /** Like {@link #createManaged}, for a classic client, whose request may omit the protocol and columns that version 0 has. */
    public ScopedTable createManagedClassic(
            Caller caller, SchemaName schema, Location location, TableDefinition request) {
        return create(caller, new TableAt(schema, location), request, permit -> {
            TableState staged = permit.table();
            limits.check(request.metadata());
            contractOf(staged).checkClassicRequest(staged.id(), request.metadata());
            return commitCheck.checkVersionZero(staged, request);
        });
    }

    private ScopedTable create(
            Caller caller,
            TableAt target,
            TableDefinition request,
            Function<Permit<AdoptStaging>, TableDefinition> check) {
        return SwapRetry.untilSwapped(() -> {
            Permit<AdoptStaging> permit = gate.admit(caller, new AdoptStaging(target, request.name()));
            TableState staged = permit.table();
            if (staged.status() == TableStatus.ACTIVE) {
                return Optional.of(answerResend(caller, staged.id(), request));
            }
            TableState table = check.apply(permit).applyTo(staged, permit.stamp(clock), limits);
            List<Task> tasks = beforeCreating(caller, permit, table);
            if (!backend.swap(permit, new TableChange(staged, table, null), tasks)) {
                return Optional.empty();
            }
            folders.markInUse(table);
            return Optional.of(new ScopedTable(permit.scope(), table));
        });
    }

    /** Registers a table whose files the catalog does not manage. */
    public ScopedTable register(Caller caller, SchemaName schema, TableStorage storage, TableDefinition definition) {
        Permit<CreateTable> permit = gate.admit(caller, new CreateTable(schema, definition.name()));
        Location location = storage.location();
        if (location != null) {
            limits.check(location);
            gate.admit(caller, new StorageAction.PlaceExternalTable(new Target.CoverOf(location)));
            managedStorage.requireOutsideDefaultRoot(location);
        }
        Stamp now = permit.stamp(clock);
        TableState table =
                definition.applyTo(TableState.staged(UUID.randomUUID(), definition.name(), storage, now), now, limits);
        backend.insert(permit, table, beforeCreating(caller, permit, table));
        return new ScopedTable(permit.scope(), table);
    }

    private List<Task> beforeCreating(Caller caller, Permit<?> permit, TableState table) {
        return observers.beforeStoring(
                new TableEvent(TableEvent.Kind.CREATE, caller, permit.scope(), null, table, null));
    }

    /**
     * A repeated create succeeds, or a client that lost the first reply would fail although its table exists. The reply shows
     * the table, so the caller must be allowed to load it.
     */
    private ScopedTable answerResend(Caller caller, UUID tableId, TableDefinition request) {
        ScopedTable created = ScopedTable.of(
                gate.admit(caller, new ReadTable(TableId.active(tableId))).scope());
        TableState existing = created.table();
        boolean sameName = existing.name().key().equals(request.name().key());
        if (!existing.isManaged() || !sameName || !request.describes(existing)) {
            throw CatalogException.invalid("The location " + Text.quote(existing.location())
                    + " already belongs to the table " + Text.quote(existing.name())
                    + (sameName ? ", which differs from this request" : "") + ". Stage a new table.");
        }
        return created;
    }

    private static ManagedContract contractOf(TableState table) {
        return Objects.requireNonNull(table.storage().contract());
    }
}
