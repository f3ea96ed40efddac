package dev.sluice.export;

import dev.sluice.export.source.Source;
import dev.sluice.storage.ObjectStore;

/** Writes one format. Each method may be interrupted at any point and called again. */
public interface Exporter {
    ExportFormat format();

    /** Exports up to the table's latest version, or the pinned one. Throws a refusal if readers would get wrong rows. */
    void catchUp(Source source, ObjectStore target, Progress progress);

    /** After a recovery: makes the next {@link #catchUp} remove any commit after this version that the table lost. */
    void recheck(Source source, ObjectStore target, Progress progress, long agreedVersion);

    /** Asks the next {@link #catchUp} to compare the exported files with the table. Returns whether the format can. */
    default boolean requestCheck(Export export) {
        return false;
    }

    /** Deletes the export's own files, and never the table's. */
    void erase(ObjectStore target, Export.Plan plan);
}
