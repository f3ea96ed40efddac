package dev.sluice.access;

/** What a caller can ask of a table's exports. */
public sealed interface ExportAction extends Action {
    /** An export is read without asking the catalog, so making one is like granting SELECT. */
    record CreateExport(Target target) implements ExportAction {
        @Override
        public Rule rule() {
            return Rules.DROP_TABLE.and(Rules.READ_DATA);
        }
    }

    record ReadExports(Target target) implements ExportAction, Read {
        @Override
        public Rule rule() {
            return Rules.SEE_TABLE.orQuietly(Rules.DROP_TABLE);
        }
    }

    record DeleteExport(Target target) implements ExportAction {
        @Override
        public Rule rule() {
            return Rules.DROP_TABLE;
        }
    }
}
