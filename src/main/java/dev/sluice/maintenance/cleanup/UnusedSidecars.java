package dev.sluice.maintenance.cleanup;

import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CheckpointActions;
import dev.sluice.log.read.DataFile;
import dev.sluice.log.read.LogFile;
import dev.sluice.maintenance.table.MaintainedTable;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the sidecar files that no checkpoint from some version on names. */
final class UnusedSidecars {
    private UnusedSidecars() {}

    /** One that no checkpoint names at all may belong to a checkpoint that is being written, so it must be a day old. */
    static List<ObjectStore.Entry> of(MaintainedTable table, long firstKept) {
        ObjectStore store = table.store();
        Map<String, ObjectStore.Entry> unused = new HashMap<>();
        try (Stream<ObjectStore.Entry> files =
                store.list(TableLayout.logFolder(store.root()).child("_sidecars"), "")) {
            files.filter(file -> !file.location().fileName().startsWith("."))
                    .forEach(file -> unused.put(file.location().fileName(), file));
        }
        if (unused.isEmpty()) {
            return List.of();
        }
        Set<String> expired = new HashSet<>();
        try (Stream<LogFile> files = LogFile.published(store)) {
            files.filter(LogFile::isCheckpoint).forEach(checkpoint -> {
                if (checkpoint.version() >= firstKept) {
                    namesIn(store, checkpoint).forEach(unused::remove);
                } else {
                    expired.addAll(Actions.unlessUnreadable(() -> namesIn(store, checkpoint), List.of()));
                }
            });
        }
        long dayAgo = table.now() - Deleter.MIN_AGE_OF_UNNAMED.toMillis();
        return unused.values().stream()
                .filter(file -> file.modifiedAt() < dayAgo
                        || expired.contains(file.location().fileName()))
                .toList();
    }

    private static List<String> namesIn(ObjectStore store, LogFile checkpoint) {
        return CheckpointActions.sidecarsOf(store, checkpoint.entry()).stream()
                .map(DataFile::nameIn)
                .toList();
    }
}
