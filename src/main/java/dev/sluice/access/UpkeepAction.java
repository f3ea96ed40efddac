package dev.sluice.access;

import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Location;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.MaintenancePolicy;
import dev.sluice.model.Name;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a caller can ask of dropped tables, the task queue, recovery, adoption, maintenance and an upgrade. */
public sealed interface UpkeepAction extends Action {
    @Override
    default Rule rule() {
        return Rules.ADMINISTRATOR;
    }

    /** Each entry of the listing also needs {@link SeeDroppedTable}. */
    record ListDroppedTables(Target.Metastore target) implements UpkeepAction, Read {
        @Override
        public Rule rule() {
            return Rules.ANYONE;
        }
    }

    record SeeDroppedTable(TableId target) implements UpkeepAction, Read {
        @Override
        public Rule rule() {
            return overDroppedTable().orQuietly(Rules.AUDITOR);
        }
    }

    /** A restore needs this, and {@link ReceiveTable} on the schema that the table goes to. */
    record RestoreTable(TableId target) implements UpkeepAction {
        @Override
        public Rule rule() {
            return overDroppedTable();
        }
    }

    /** Also required to restore a table into another schema, because it then inherits other grants. */
    record MoveTable(TableId target) implements UpkeepAction {
        @Override
        public Rule rule() {
            return scope -> scope.find(Securable.Kind.SCHEMA).isPresent()
                    ? Rules.USE_SCHEMA
                            .orQuietly(Rules.administer(Securable.Kind.CATALOG))
                            .lacking(scope)
                    : Rules.ADMINISTRATOR.lacking(scope).map(need -> need + " to move a table whose schema is gone");
        }
    }

    record ReceiveTable(SchemaName target, Name name) implements UpkeepAction {
        @Override
        public Rule rule() {
            return Rules.CREATE_TABLE;
        }
    }

    record ListTasks(Target.Metastore target) implements UpkeepAction, Read {}

    record ChangeTask(Target.Metastore target, long id) implements UpkeepAction {}

    /** Looks through every table and storage root. Each change also needs {@link RecoverTable} or {@link RegisterRecoveredTable}. */
    record Recover(Target.Metastore target, boolean dryRun) implements UpkeepAction {}

    record RecoverTable(Target target, boolean dryRun) implements UpkeepAction {}

    record RegisterRecoveredTable(SchemaName target, Name name, UUID tableId, boolean dryRun) implements UpkeepAction {}

    /** Outside a storage root this also needs {@link StorageAction.AdoptFiles}. */
    record AdoptTable(TableName target, boolean dryRun) implements UpkeepAction {
        @Override
        public Rule rule() {
            return Rules.manage(Securable.Kind.TABLE);
        }
    }

    /** Queues a run. Without {@code retentionSeconds}, the table's own retention applies. */
    record MaintainTable(
            Target target,
            UUID run,
            MaintenanceOperation operation,
            boolean dryRun,
            boolean force,
            @Nullable Long retentionSeconds)
            implements UpkeepAction {
        @Override
        public Rule rule() {
            return Rules.manage(Securable.Kind.TABLE);
        }
    }

    /**
     * Without a choice, a late write is kept unless it conflicts with a later commit.
     *
     * @param writersStopped the caller's word that no job is writing to the table by path
     * @param skipRemovedFiles gives up the files that the log has removed, which a release soon after an adoption would copy
     */
    record ReleaseTable(
            TableName target,
            boolean dryRun,
            boolean writersStopped,
            boolean skipRemovedFiles,
            @Nullable LateWriteChoice lateWrite)
            implements UpkeepAction {
        public ReleaseTable(TableName target, boolean dryRun) {
            this(target, dryRun, false, false, null);
        }

        @Override
        public Rule rule() {
            return Rules.manage(Securable.Kind.TABLE);
        }
    }

    /**
     * Asked besides {@link DeltaAction.WriteTable} when an update changes a managed table's own policy, or shortens a
     * retention under {@code auto}.
     *
     * @param policy absent if the table is to follow its schema again
     */
    record SetMaintenancePolicy(Target target, @Nullable MaintenancePolicy policy) implements UpkeepAction {
        @Override
        public Rule rule() {
            return Rules.manage(Securable.Kind.TABLE);
        }
    }

    /** Also needs {@link StorageAction.PlaceExternalTable} and {@link StorageAction.AdoptFiles}. */
    record TakeOverTable(SchemaName target, Name name, Location location, boolean dryRun) implements UpkeepAction {
        @Override
        public Rule rule() {
            return Rules.CREATE_TABLE;
        }
    }

    record ReadUpgrade(Target.Metastore target) implements UpkeepAction, Read {
        @Override
        public Rule rule() {
            return Rules.ADMINISTRATOR;
        }
    }

    record FinishUpgrade(Target.Metastore target) implements UpkeepAction {
        @Override
        public Rule rule() {
            return Rules.ADMINISTRATOR;
        }
    }

    record ReadMaintenance(Target target) implements UpkeepAction, Read {
        @Override
        public Rule rule() {
            return Rules.inspect(Securable.Kind.TABLE);
        }
    }

    record ReadTableHealth(Target target) implements UpkeepAction, Read {
        @Override
        public Rule rule() {
            return Rules.SEE_TABLE.orQuietly(Rules.manage(Securable.Kind.TABLE));
        }
    }

    /** Whoever may drop the table. If its schema is gone, also an administrator, so that a forced drop can be undone. */
    private static Rule overDroppedTable() {
        Rule orphaned =
                Rule.of(scope -> scope.find(Securable.Kind.SCHEMA).isEmpty(), scope -> "a table whose schema is gone");
        return Rules.DROP_TABLE.orQuietly(orphaned.and(Rules.ADMINISTRATOR));
    }
}
