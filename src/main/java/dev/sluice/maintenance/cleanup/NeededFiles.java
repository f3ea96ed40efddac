package dev.sluice.maintenance.cleanup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.DataFile;
import dev.sluice.log.read.DataPaths;
import dev.sluice.log.read.DeletionVectors;
import dev.sluice.log.read.FileActions;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import dev.sluice.storage.local.SymbolicLinks;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data files, change files and deletion vectors that a vacuum must keep. */
final class NeededFiles {
    private final Location table;
    private final SpillingSet keys = new SpillingSet();

    /** A path that leaves the table, or that the listing lacks, may lead to a file inside it. So every file of its name, or its link's target's, stays. */
    private final SpillingSet names = new SpillingSet();

    /** Absent where the store has no links. */
    private final @Nullable SpillingSet listed;

    NeededFiles(ObjectStore store) {
        this.table = store.root();
        this.listed = table.isLocal() ? keysIn(store) : null;
    }

    void keep(JsonNode fileAction) {
        keepPath(fileAction.path("path").asText());
        JsonNode vector = fileAction.path("deletionVector");
        if (vector.path("storageType").asText().equals("p")) {
            keepPath(vector.path("pathOrInlineDv").asText());
        } else {
            DeletionVectors.fileOf(table, vector).ifPresent(this::keepFile);
        }
    }

    /** Keeps all that the commits after one version, up to another, name. So every version from the first on stays readable. */
    void keepCommits(CommitFiles commits, long after, long last) {
        for (long version = after + 1; version <= last; version++) {
            FileActions.of(commits.version(version), this::keep);
        }
    }

    boolean contains(Location file) {
        return keys.contains(file.key()) || names.contains(file.fileName());
    }

    private void keepPath(String path) {
        try {
            keepFile(DataPaths.resolve(table, path));
        } catch (CatalogException outside) {
            keepByName(DataFile.decoded(path));
        }
    }

    private void keepFile(Location file) {
        keys.add(file.key());
        if (listed != null && !listed.contains(file.key())) {
            keepByName("/" + file.key());
        }
    }

    private void keepByName(String path) {
        names.add(path.substring(path.lastIndexOf('/') + 1));
        if (table.isLocal()) {
            SymbolicLinks.realName(table, path).ifPresent(names::add);
        }
    }

    private static SpillingSet keysIn(ObjectStore store) {
        SpillingSet found = new SpillingSet();
        try (Stream<ObjectStore.Entry> files = store.walk(store.root())) {
            files.forEach(file -> found.add(file.location().key()));
        }
        return found;
    }
}
