package dev.sluice.access;

import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableId;
import dev.sluice.model.Name;

/** What a caller can ask of dropped tables and of the task queue. */
public sealed interface UpkeepAction extends Action {
    /** Each entry is shown by {@link SeeDroppedTable}. */
    record ListDroppedTables(Target.Metastore target) implements UpkeepAction, Read {
        @Override
        public Rule rule() {
            return Rules.ANYONE;
        }
    }

    record SeeDroppedTable(TableId target) implements UpkeepAction, Read {
        @Override
        public Rule rule() {
            return overDroppedTable();
        }
    }

    /** A restore needs this, and {@link ReceiveTable} on the schema that the table goes to. */
    record RestoreTable(TableId target) implements UpkeepAction {
        @Override
        public Rule rule() {
            return overDroppedTable();
        }
    }

    record ReceiveTable(SchemaName target, Name name) implements UpkeepAction {
        @Override
        public Rule rule() {
            return Rules.CREATE_TABLE;
        }
    }

    record ListTasks(Target.Metastore target) implements UpkeepAction, Read {
        @Override
        public Rule rule() {
            return Rules.ADMINISTRATOR;
        }
    }

    record ChangeTask(Target.Metastore target, long id) implements UpkeepAction {
        @Override
        public Rule rule() {
            return Rules.ADMINISTRATOR;
        }
    }

    /** An administrator may drop any schema by force, and so may undo that, although the schema's owner went with it. */
    private static Rule overDroppedTable() {
        Rule orphaned =
                Rule.of(scope -> scope.find(Securable.Kind.SCHEMA).isEmpty(), scope -> "a table whose schema is gone");
        return Rules.DROP_TABLE.orQuietly(orphaned.and(Rules.ADMINISTRATOR));
    }
}
