package dev.sluice.access;

import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.StoragePath;
import dev.sluice.access.Target.TableAt;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.model.Name;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import org.jspecify.annotations.Nullable;

/** What a caller can ask of tables, through either REST dialect. A plain {@link Target} is a table's name or id. */
public sealed interface DeltaAction extends Action {

    record ReadConfig(CatalogName target) implements DeltaAction, Read {
        @Override
        public Rule rule() {
            return Rules.SEE_CATALOG;
        }
    }

    record CreateStaging(SchemaName target, Name name) implements DeltaAction {
        @Override
        public Rule rule() {
            return Rules.CREATE_TABLE;
        }
    }

    /** Creates a managed table from a staging table. */
    record AdoptStaging(TableAt target, Name name) implements DeltaAction, TableWrite {
        @Override
        public Rule rule() {
            return Rules.FINISH_STAGING;
        }
    }

    /** Registers a table whose files the catalog does not manage. */
    record CreateTable(SchemaName target, Name name) implements DeltaAction {
        @Override
        public Rule rule() {
            return Rules.CREATE_TABLE;
        }
    }

    record ListTables(SchemaName target) implements DeltaAction, Read {
        @Override
        public Rule rule() {
            return Rules.SEE_SCHEMA;
        }
    }

    record ReadTable(Target target) implements DeltaAction, Read {
        @Override
        public Rule rule() {
            return Rules.SEE_TABLE;
        }
    }

    record WriteTable(Target target) implements DeltaAction, TableWrite {
        @Override
        public Rule rule() {
            return Rules.MODIFY_TABLE;
        }
    }

    record RenameTable(TableName target, Name newName) implements DeltaAction, TableWrite {
        @Override
        public Rule rule() {
            return Rules.DROP_TABLE.and(Rules.CREATE_TABLE);
        }
    }

    record DeleteTable(Target target) implements DeltaAction {
        @Override
        public Rule rule() {
            return Rules.DROP_TABLE;
        }
    }

    record ReportMetrics(TableName target) implements DeltaAction {
        @Override
        public Rule rule() {
            return Rules.MODIFY_TABLE;
        }
    }

    record VendTableCredential(Target target, StorageOperation operation) implements DeltaAction {
        @Override
        public Rule rule() {
            return Rules.accessData(operation);
        }
    }

    record VendStagingCredential(TableId target) implements DeltaAction {
        @Override
        public Rule rule() {
            return Rules.FINISH_STAGING;
        }
    }

    record VendPathCredential(StoragePath target, StorageOperation operation) implements DeltaAction {
        @Override
        public Rule rule() {
            return scope -> ruleFor(scope.table()).lacking(scope);
        }

        private Rule ruleFor(@Nullable TableState table) {
            if (table == null) {
                return StorageRules.accessFiles(operation, target.location());
            }
            return table.status() == TableStatus.STAGED ? Rules.FINISH_STAGING : Rules.accessData(operation);
        }
    }
}
