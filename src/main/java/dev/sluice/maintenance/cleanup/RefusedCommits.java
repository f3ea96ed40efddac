package dev.sluice.maintenance.cleanup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogFile;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.maintenance.table.MaintainedTable;
import dev.sluice.storage.ObjectStore;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the staged files of commits that were refused, or that lost their version to another writer. */
final class RefusedCommits {
    private RefusedCommits() {}

    /**
     * Only a version that is published and has several staged files can have one. The ratified file stays, because Spark
     * goes on reading it.
     */
    static List<ObjectStore.Entry> of(MaintainedTable table, long modifiedBefore) {
        long published = table.state().log().publishedVersion();
        List<ObjectStore.Entry> refused = new ArrayList<>();
        List<LogFile> rivals = new ArrayList<>();
        try (Stream<LogFile> staged = LogFile.staged(table.store())) {
            staged.takeWhile(file -> file.version() <= published).forEachOrdered(file -> {
                if (!rivals.isEmpty() && rivals.get(0).version() != file.version()) {
                    refused.addAll(losersAmong(rivals, table, modifiedBefore));
                    rivals.clear();
                }
                rivals.add(file);
            });
        }
        refused.addAll(losersAmong(rivals, table, modifiedBefore));
        return refused;
    }

    private static List<ObjectStore.Entry> losersAmong(
            List<LogFile> rivals, MaintainedTable table, long modifiedBefore) {
        List<LogFile> old = rivals.stream()
                .filter(file -> file.entry().modifiedAt() < modifiedBefore)
                .toList();
        if (rivals.size() < 2 || old.isEmpty()) {
            return List.of();
        }
        JsonNode winner =
                new PublishedFiles(table.store()).commitInfo(old.get(0).version());
        return old.stream()
                .map(LogFile::entry)
                .filter(file -> !winner.isEmpty() && !winner.equals(commitInfo(table, file)))
                .toList();
    }

    private static JsonNode commitInfo(MaintainedTable table, ObjectStore.Entry file) {
        return Actions.commitInfoIfReadable(
                () -> table.commits().staged(file.location().fileName()));
    }
}
