package dev.sluice.export.symlink;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.export.source.Source;
import dev.sluice.model.CatalogException;
import dev.sluice.model.HivePartitions;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jboss.logging.Logger;

/** Updates the manifests that new commits touch, without a snapshot. In any unusual case it leaves it to a rebuild. */
final class ManifestUpdate {
    private static final Logger LOG = Logger.getLogger(ManifestUpdate.class);

    private final Source source;
    private final ManifestFolder folder;
    private final ManifestLedger ledger;
    private final UUID exportId;
    private final ManifestMemo memo;
    private final HivePartitions partitions;
    private final Map<String, Set<String>> touched = new HashMap<>();
    private int untouchedCount;
    private boolean oddPaths;

    ManifestUpdate(Source source, ManifestFolder folder, ManifestLedger ledger, UUID exportId, ManifestMemo memo) {
        this.source = source;
        this.folder = folder;
        this.ledger = ledger;
        this.exportId = exportId;
        this.memo = memo;
        this.partitions = new HivePartitions(memo.partitionColumns());
        this.untouchedCount = memo.partitionCount();
        this.oddPaths = memo.oddPaths();
    }

    /** Empty if a rebuild is needed. A refusal here does not stop the export: a later commit may remove its cause. */
    Optional<ManifestEdit> through(long first, long last) {
        try {
            for (long version = first; version <= last; version++) {
                Set<String> named = new HashSet<>();
                source.forEachAction(version, action -> apply(action, named));
            }
        } catch (CatalogException e) {
            if (!e.kind().isRefusal()) {
                throw e;
            }
            LOG.debugf("Export %s needs a snapshot: %s", exportId, e.getMessage());
            return Optional.empty();
        }
        return Optional.of(edit());
    }

    private void apply(ObjectNode action, Set<String> namedInCommit) {
        require(!action.hasNonNull("metaData") && !action.hasNonNull("protocol"), "The table's definition changes.");
        for (String kind : List.of("add", "remove")) {
            if (action.hasNonNull(kind)) {
                ManifestEntry entry = ManifestEntry.of(action.get(kind), source.location(), partitions);
                // The actions of a commit have no order.
                require(namedInCommit.add(entry.line()), "A commit names a file twice.");
                apply(entry, kind.equals("add"));
            }
        }
    }

    private void apply(ManifestEntry entry, boolean added) {
        Set<String> lines = touched.computeIfAbsent(entry.partition(), this::linesAtCursor);
        oddPaths |= entry.oddPath();
        // Delta readers treat differently escaped paths as different files, but a manifest has one line for both.
        require(!oddPaths || !lines.contains(entry.line()), "A listed file may have been spelled otherwise.");
        if (added) {
            lines.add(entry.line());
        } else {
            require(lines.remove(entry.line()), "A removed file is not in the partition that is given for it.");
        }
    }

    /** A partition without a digest is new, so whatever storage has for it is replaced unread. */
    private Set<String> linesAtCursor(String partition) {
        Optional<ManifestDigest> digest = ledger.digest(exportId, partition);
        if (digest.isEmpty()) {
            folder.requireUsable(partition);
            return new HashSet<>();
        }
        untouchedCount--;
        Collection<String> stored = folder.read(partition, digest.get())
                .orElseThrow(() -> CatalogException.invalid("A manifest is lost or has been changed."))
                .lines();
        Set<String> lines = new HashSet<>(stored);
        require(lines.size() == stored.size(), "A file is live under two spellings.");
        return lines;
    }

    private ManifestEdit edit() {
        Map<String, Manifest> manifests = new HashMap<>();
        Set<String> emptied = new HashSet<>();
        touched.forEach((partition, lines) -> {
            if (lines.isEmpty() && !partition.equals(ManifestFolder.UNPARTITIONED)) {
                emptied.add(partition);
            } else {
                manifests.put(partition, new Manifest(lines));
            }
        });
        return new ManifestEdit(
                manifests,
                Set.of(),
                emptied,
                new ManifestMemo(partitions.columns(), untouchedCount + manifests.size(), memo.rebuiltAt(), oddPaths));
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw CatalogException.invalid(otherwise);
        }
    }
}
