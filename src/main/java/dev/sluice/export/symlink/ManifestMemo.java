package dev.sluice.export.symlink;

import dev.sluice.export.Cursor;
import dev.sluice.model.Json;
import java.util.List;
import java.util.Optional;

/**
 * What a symlink export remembers in its cursor, so that it needs no snapshot. This is the stored form: its names must not change.
 *
 * @param rebuiltAt the last version whose manifests came from a snapshot
 * @param oddPaths whether any listed file may have an {@linkplain ManifestEntry#oddPath odd path}
 */
record ManifestMemo(List<String> partitionColumns, int partitionCount, long rebuiltAt, boolean oddPaths) {
    /** Nothing before the first export, or after one by a release that kept no digests. */
    static Optional<ManifestMemo> of(Cursor cursor) {
        return Optional.ofNullable(cursor.memo()).map(text -> Json.read(text, ManifestMemo.class));
    }

    String text() {
        return Json.write(this);
    }
}
