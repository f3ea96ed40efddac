package dev.sluice.access;

import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.TableName;

/** What a caller can ask of a catalog's action files, scripts and runs, and what a hook can ask in turn. */
public sealed interface HookAction extends Action {
    @Override
    default Rule rule() {
        return Rules.administer(Kind.CATALOG);
    }

    record ReadHooks(CatalogName target) implements HookAction, Read {}

    /** {@code name} is the file's, or the id of the run. */
    record ManageHooks(CatalogName target, Operation operation, String name) implements HookAction {
        public enum Operation {
            SAVE_ACTION,
            SAVE_SCRIPT,
            DELETE_ACTION,
            DELETE_SCRIPT,
            RERUN
        }
    }

    /** A dry run of the named action against a table. With {@code send}, it may call other servers. */
    record TestHooks(TableName target, String name, boolean send) implements HookAction {}

    /** A hook reads a table's log or data files. */
    record ReadTableFiles(Target target) implements HookAction, Read {
        @Override
        public Rule rule() {
            return Rules.READ_DATA;
        }
    }
}
