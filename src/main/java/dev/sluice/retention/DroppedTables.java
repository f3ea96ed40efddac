package dev.sluice.retention;

import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.UpkeepAction.ListDroppedTables;
import dev.sluice.access.UpkeepAction.MoveTable;
import dev.sluice.access.UpkeepAction.ReceiveTable;
import dev.sluice.access.UpkeepAction.RestoreTable;
import dev.sluice.access.UpkeepAction.SeeDroppedTable;
import dev.sluice.catalog.Batches;
import dev.sluice.catalog.Listed;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.table.ManagedFolders;
import dev.sluice.log.publish.Publishing;
import dev.sluice.model.Name;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lists and restores dropped managed tables. */
@Singleton
public record DroppedTables(
        Gate gate,
        Retention retention,
        RetentionSettings settings,
        Publishing publishing,
        ManagedFolders folders,
        Clock clock) {
    /** Where to restore a table. A null field keeps its former value. */
    public record Destination(
            @Nullable Name catalog,
            @Nullable Name schema,
            @Nullable Name name) {}

    /** The dropped tables that the caller may see, the latest drop first. */
    public Iterator<Listed<Retention.Drop>> list(Caller caller, Retention.Position after) {
        Permit<ListDroppedTables> permit = gate.admit(caller, new ListDroppedTables(new Target.Metastore()));
        return Batches.<Listed<Retention.Drop>>visible(
                        gate,
                        Batches.untilEmpty(last -> retention.dropped(
                                permit, last == null ? after : last.value().position(), Batches.SIZE)),
                        entry -> new Question(
                                new SeeDroppedTable(new TableId(entry.value().tableId(), TableStatus.DROPPED)),
                                entry.scope()))
                .iterator();
    }

    public long purgeTime(Retention.Drop drop) {
        return drop.stamp().at() + settings.dropRetention().toMillis();
    }

    /** Returns the name that the table now has. */
    public TableName restore(Caller caller, UUID tableId, Destination wanted) {
        return SwapRetry.untilSwapped(() -> {
            Permit<RestoreTable> permit =
                    gate.admit(caller, new RestoreTable(new TableId(tableId, TableStatus.DROPPED)));
            return formerSchema(permit).flatMap(former -> restore(caller, permit, former, wanted));
        });
    }

    private Optional<TableName> restore(
            Caller caller, Permit<RestoreTable> permit, SchemaName former, Destination wanted) {
        SchemaName schema = new SchemaName(
                Objects.toString(wanted.catalog(), former.catalog()),
                Objects.toString(wanted.schema(), former.schema()));
        Name name = Objects.requireNonNullElse(wanted.name(), permit.table().name());
        Permit<ReceiveTable> destination = gate.admit(caller, new ReceiveTable(schema, name));
        if (!isReturn(permit.scope(), former, destination.scope())) {
            gate.admit(caller, new MoveTable(permit.action().target()));
        }
        Stamp now = permit.stamp(clock);
        if (!retention.restore(permit, destination, now, publishing.afterRestoring(permit.table()))) {
            return Optional.empty();
        }
        // A restore advances the revision as a rename does.
        folders.markInUse(permit.table().renamed(name, now));
        return Optional.of(schemaOf(destination.scope()).table(name.text()));
    }

    /** The table's own schema, whatever it is now called; if that is gone, the one that now has its name. */
    private Optional<SchemaName> formerSchema(Permit<RestoreTable> permit) {
        if (permit.scope().find(Kind.SCHEMA).isPresent()) {
            return Optional.of(schemaOf(permit.scope()));
        }
        return retention
                .droppedName(permit)
                .map(name -> name.split("\\.", -1))
                .map(parts -> new SchemaName(parts[0], parts[1]));
    }

    /** Whether the destination is the table's own schema or, if that is gone, has its name. */
    private static boolean isReturn(Scope table, SchemaName former, Scope destination) {
        return table.find(Kind.SCHEMA)
                .map(own -> own.id().equals(destination.get(Kind.SCHEMA).id()))
                .orElseGet(() -> Text.fold(former.toString()).equals(Text.fold(destination.fullName(Kind.SCHEMA))));
    }

    private static SchemaName schemaOf(Scope scope) {
        return new SchemaName(
                scope.get(Kind.CATALOG).name(), scope.get(Kind.SCHEMA).name());
    }
}
