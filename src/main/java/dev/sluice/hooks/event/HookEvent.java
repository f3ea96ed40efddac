package dev.sluice.hooks.event;

import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.catalog.TableEvent;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableState;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A change to a table, in a form that outlives the request and the table.
 *
 * @param before absent for a create, and also when it equals {@code after}, which halves what a data commit queues
 * @param location present if the event has a commit file
 * @param staged the staged commit file; null if only the published file is known
 */
public record HookEvent(
        TableEvent.Kind kind,
        UUID catalogId,
        String catalog,
        String schema,
        String table,
        UUID tableId,
        long version,
        String username,
        long time,
        @Nullable TableShape before,
        @Nullable TableShape after,
        @Nullable String location,
        @Nullable StagedCommit staged) {

    /** Nothing for an update that neither commits nor changes a managed table's metadata. */
    public static Optional<HookEvent> of(TableEvent event, long now) {
        TableState table = event.table();
        TableShape before = event.before() == null ? null : TableShape.of(event.before());
        TableShape after = event.after() == null ? null : TableShape.of(event.after());
        boolean same = Objects.equals(before, after);
        boolean logged = event.commit() != null || (event.kind() == TableEvent.Kind.CREATE && table.isManaged());
        if (event.kind() == TableEvent.Kind.UPDATE && !logged && (same || !table.isManaged())) {
            return Optional.empty();
        }
        Scope scope = event.scope();
        return Optional.of(new HookEvent(
                event.kind(),
                scope.get(Kind.CATALOG).id(),
                scope.get(Kind.CATALOG).name(),
                scope.get(Kind.SCHEMA).name(),
                table.name().text(),
                table.id(),
                table.log().latest().version(),
                scope.principal().name(),
                now,
                same ? null : before,
                after,
                logged ? table.location().toString() : null,
                event.commit()));
    }

    /** Secrets are bound by catalog name, so a rerun must use the catalog's current name, not the event's. */
    public HookEvent inCatalogNamed(String name) {
        return new HookEvent(
                kind, catalogId, name, schema, table, tableId, version, username, time, before, after, location,
                staged);
    }

    @Nullable
    public TableShape shapeBefore() {
        return before != null || kind == TableEvent.Kind.CREATE ? before : after;
    }

    public String reference(long at) {
        return tableId + "@" + at;
    }
}
