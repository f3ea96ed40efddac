package dev.sluice.access;

import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.TableName;

/** What a caller can ask of a catalog's action files, scripts and runs, and what a hook can ask in turn. */
public sealed interface HookAction extends Action {
    record ReadHooks(CatalogName target) implements HookAction, Read {
        @Override
        public Rule rule() {
            return Rules.administer(Kind.CATALOG);
        }
    }

    /** Saves or deletes a file, or repeats a run. */
    record ManageHooks(CatalogName target) implements HookAction {
        @Override
        public Rule rule() {
            return Rules.administer(Kind.CATALOG);
        }
    }

    /** A dry run against a table. */
    record TestHooks(TableName target) implements HookAction {
        @Override
        public Rule rule() {
            return Rules.administer(Kind.CATALOG);
        }
    }

    /** A hook reads a table's log or data files. */
    record ReadTableFiles(Target target) implements HookAction, Read {
        @Override
        public Rule rule() {
            return Rules.READ_DATA;
        }
    }
}
