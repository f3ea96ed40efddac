package dev.sluice.postgres.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.access.Caller;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.catalog.CachedScopes;
import dev.sluice.catalog.CachedScopes.Version;
import dev.sluice.catalog.RequestBudget;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Status;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The scopes that requests have resolved. A table is kept once for all its callers, and apart from their grants, since it
 * changes with every commit. Nothing is used before its {@link Stamps} have been read again.
 */
@Singleton
public final class ScopeCache implements CachedScopes {
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

    private record Request(Caller caller, Target target) {}

    /** A scope without its table, which must keep its name, schema and owner. */
    private record Access(Scope scope, UUID stamp, long tokenExpiry) {
        @Nullable
        UUID tableId() {
            return scope.leaf().kind() == Kind.TABLE ? scope.leaf().id() : null;
        }

        int bytes() {
            return 1_000
                    + 100 * (scope.grants().size() + scope.principal().groups().size());
        }

        boolean holdsAt(Stamps stamps) {
            return stamp.equals(stamps.access()) && stamps.now() < tokenExpiry;
        }

        boolean holdsFor(StampedTable table) {
            return Securable.of(table.state()).equals(scope.leaf())
                    && table.schemaId().equals(scope.get(Kind.SCHEMA).id());
        }
    }

    private record StampedTable(TableState state, UUID schemaId, Stamps.OfTable stamp, int metadataBytes) {
        StampedTable with(TableState newState, Stamps.OfTable newStamp) {
            return new StampedTable(newState, schemaId, newStamp, metadataBytes);
        }
    }

    private record Candidate(
            Request request, Access access, @Nullable StampedTable table) {
        Scope scope() {
            return withTable(access.scope(), table == null ? null : table.state());
        }
    }

    /** Equal stamps mean an equal row, so the access holds for whichever state of the table is cached with them. */
    private final class KeptVersion implements Version {
        private final Request request;
        private final Access access;
        private final @Nullable UUID tableId;
        private final Stamps.@Nullable OfTable stamp;
        private final int tableBytes;

        KeptVersion(Candidate candidate) {
            StampedTable table = candidate.table();
            request = candidate.request();
            access = candidate.access();
            tableId = access.tableId();
            stamp = table == null ? null : table.stamp();
            tableBytes = table == null ? 0 : table.metadataBytes();
        }

        @Override
        public int bytes() {
            return access.bytes();
        }

        @Override
        public int tableBytes() {
            return tableBytes;
        }

        @Override
        public CompletionStage<Optional<Scope>> confirm(Executor loop) {
            StampedTable table = tableId == null ? null : tables.getIfPresent(tableId);
            if (!hasOwnStamp(table)) {
                return CompletableFuture.completedFuture(Optional.empty());
            }
            return reader.readLater(tableId, loop)
                    .thenApply(read -> read.flatMap(
                                    stamps -> unlessOutdated(new Candidate(request, access, table), stamps))
                            .filter(current -> hasOwnStamp(current.table()))
                            .map(Candidate::scope));
        }

        private boolean hasOwnStamp(@Nullable StampedTable table) {
            return Objects.equals(stamp, table == null ? null : table.stamp());
        }
    }

    /** It remembers a few times as many requests as the cache holds. */
    private final Doorkeeper doorkeeper = new Doorkeeper((int) Math.min(HEAP_BYTES / 16_384, 1 << 22));

    private final Cache<Request, Access> accesses = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(HEAP_BYTES / 64)
            .<Request, Access>weigher((request, access) -> access.bytes())
            .evictionListener((request, access, cause) -> doorkeeper.overflowed())
            .build();

    private final Cache<UUID, StampedTable> tables = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(HEAP_BYTES / 16)
            .<UUID, StampedTable>weigher((id, table) -> 2_000
                    + table.metadataBytes()
                    + 200 * table.state().log().unpublished().size())
            .build();

    private final StampReader reader;

    public ScopeCache(StampReader reader) {
        this.reader = reader;
    }

    /** The scope, if it is cached and still current. */
    public Optional<Scope> confirmed(Caller caller, Target target) {
        Candidate candidate = isCacheable(caller, target) ? candidate(caller, target) : null;
        return Optional.ofNullable(candidate)
                .flatMap(kept -> unlessOutdated(kept, reader.read(kept.access().tableId())))
                .map(Candidate::scope);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An equal scope that was read later says nothing of a schema's comment.
    public Optional<Version> versionOf(Caller caller, Target target, Scope scope) {
        return Optional.ofNullable(candidate(caller, target))
                .filter(kept -> kept.scope().securables() == scope.securables()
                        && kept.scope().table() == scope.table())
                .map(KeptVersion::new);
    }

    /** Keeps the scope that was read from this row, and returns it with the table that other callers share. */
    public Scope keep(Caller caller, Target target, ResultSet row, Scope scope) throws SQLException {
        Request request = new Request(caller, target);
        if (!isCacheable(caller, target) || target.missingFrom(scope).isPresent() || !doorkeeper.admits(request)) {
            return scope;
        }
        Long expiry = caller instanceof Caller.Token ? row.getObject("token_expiry", Long.class) : null;
        UUID stamp = row.getObject("access_stamp", UUID.class);
        accesses.put(
                request, new Access(withTable(scope, null), stamp, Objects.requireNonNullElse(expiry, Long.MAX_VALUE)));
        return keepTable(row, scope);
    }

    /** Keeps only the table. A large one is left out, since its readers must take turns. */
    public Scope keepTable(ResultSet row, Scope scope) throws SQLException {
        TableState state = scope.table();
        if (state == null) {
            return scope;
        }
        int columns = state.metadata().columns().json().length();
        int details = row.getBytes("details").length;
        if (columns + details > RequestBudget.SMALL_TABLE_BYTES) {
            return scope;
        }
        // Parsed, the details take several times the size of their JSON.
        StampedTable read =
                new StampedTable(state, scope.get(Kind.SCHEMA).id(), Stamps.OfTable.in(row), columns + 8 * details);
        return withTable(
                scope,
                tables.asMap()
                        .merge(state.id(), read, (kept, fresh) -> kept.stamp().equals(fresh.stamp()) ? kept : fresh)
                        .state());
    }

    /** The cached table that has the row's id, stamp and export marks. */
    public Optional<TableState> tableWithStampIn(ResultSet row) throws SQLException {
        StampedTable table = tables.getIfPresent(row.getObject("id", UUID.class));
        return table != null && table.stamp().equals(Stamps.OfTable.in(row))
                ? Optional.of(table.state())
                : Optional.empty();
    }

    /** The stamp that this very state was read or stored with, while it is cached. */
    @SuppressWarnings("ReferenceEquality")
    public @Nullable UUID stampOf(TableState table) {
        StampedTable kept = tables.getIfPresent(table.id());
        return kept != null && kept.state() == table ? kept.stamp().row() : null;
    }

    /** For a data commit that has stored this stamp with the new state. */
    @SuppressWarnings("ReferenceEquality") // The export marks are those that the old state was read with.
    public void committed(TableState before, TableState after, UUID stamp) {
        tables.asMap()
                .computeIfPresent(
                        before.id(),
                        (id, kept) -> kept.state() == before
                                ? kept.with(
                                        after,
                                        new Stamps.OfTable(stamp, kept.stamp().exportMarks()))
                                : null);
    }

    /** Saves the next request a statement that would only find the change. */
    public void changed(UUID tableId) {
        tables.invalidate(tableId);
    }

    private Optional<Candidate> unlessOutdated(Candidate candidate, Stamps stamps) {
        Access access = candidate.access();
        StampedTable table = candidate.table();
        if (access.holdsAt(stamps)) {
            if (table == null) {
                return Optional.of(candidate);
            }
            Stamps.OfTable current = stamps.tables().get(table.state().id());
            if (current != null && current.row().equals(table.stamp().row())) {
                return Optional.of(new Candidate(candidate.request(), access, withExportMarks(table, current)));
            }
        }
        accesses.invalidate(candidate.request());
        return Optional.empty();
    }

    /** An export moves after every commit, and the check has already read where to. */
    private StampedTable withExportMarks(StampedTable table, Stamps.OfTable current) {
        if (current.equals(table.stamp())) {
            return table;
        }
        StampedTable marked = table.with(table.state().withExports(ExportMarks.parse(current.exportMarks())), current);
        tables.asMap().replace(table.state().id(), table, marked);
        return marked;
    }

    private @Nullable Candidate candidate(Caller caller, Target target) {
        Request request = new Request(caller, target);
        Access access = accesses.getIfPresent(request);
        if (access == null) {
            return null;
        }
        UUID tableId = access.tableId();
        StampedTable table = tableId == null ? null : tables.getIfPresent(tableId);
        return tableId == null || (table != null && access.holdsFor(table))
                ? new Candidate(request, access, table)
                : null;
    }

    /** Background work comes after a change, so it would seldom find its table. A transaction must see its own writes. */
    private static boolean isCacheable(Caller caller, Target target) {
        boolean named = target instanceof TableName || target instanceof SchemaName || target instanceof CatalogName;
        return (named || (target instanceof TableId table && table.status() == TableStatus.ACTIVE))
                && !caller.equals(Caller.SYSTEM)
                && QuarkusTransaction.getStatus() == Status.STATUS_NO_TRANSACTION;
    }

    private static Scope withTable(Scope scope, @Nullable TableState table) {
        return new Scope(scope.principal(), scope.grants(), scope.securables(), table, scope.hooksRevision());
    }
}
