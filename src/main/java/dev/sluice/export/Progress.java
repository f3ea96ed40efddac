package dev.sluice.export;

import java.util.function.BiPredicate;

/** Moves an export's cursor for one worker, by compare-and-swap, so that a worker notices when it is replaced. */
public final class Progress {
    private static final int FILES_PER_REPORT = 5_000;

    /** The export is being removed, or another worker has taken it over. */
    static final class Superseded extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final ExportLedger ledger;
    private Export export;
    private long files;

    Progress(Export export, ExportLedger ledger) {
        this.export = export;
        this.ledger = ledger;
    }

    public Export export() {
        return export;
    }

    public Cursor cursor() {
        return export.cursor();
    }

    /** Fails unless this worker still holds the export. */
    public void confirm() {
        move(cursor());
    }

    public void move(Cursor cursor) {
        move(cursor, ledger::move);
    }

    /** Stores the cursor with the given function in place of {@link ExportLedger#move}, to store more with it. */
    public void move(Cursor cursor, BiPredicate<Export, Cursor> store) {
        if (!store.test(export, cursor)) {
            throw new Superseded();
        }
        export = export.at(cursor);
    }

    /** Counts one data file of a first export. */
    public void countFile() {
        if (cursor().version() == null && ++files % FILES_PER_REPORT == 0) {
            move(cursor().counted(files));
        }
    }
}
