package dev.sluice.export.symlink;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.export.Progress;
import dev.sluice.export.source.Features;
import dev.sluice.export.source.Source;
import dev.sluice.export.source.SourceSchema;
import dev.sluice.log.read.SnapshotActions;
import dev.sluice.model.CatalogException;
import dev.sluice.model.HivePartitions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Computes every manifest from a snapshot. Only this class decides that a version cannot be exported. */
final class ManifestRebuild {
    private final Source source;
    private final ManifestFolder folder;
    private final ManifestLedger ledger;
    private final Progress progress;
    private final Map<String, Manifest> manifests = new HashMap<>();
    private boolean oddPaths;

    ManifestRebuild(Source source, ManifestFolder folder, ManifestLedger ledger, Progress progress) {
        this.source = source;
        this.folder = folder;
        this.ledger = ledger;
        this.progress = progress;
    }

    ManifestEdit at(long version) {
        if (progress.export().plan().pinnedVersion() != null) {
            source.requireReadable(version);
        }
        SnapshotActions snapshot = source.snapshot(version);
        List<String> columns = requirePlainColumns(snapshot).partitionColumns();
        collectFiles(snapshot, new HivePartitions(columns));
        manifests.keySet().forEach(folder::requireUsable);

        Set<String> present = folder.partitions();
        Set<String> intact = present.stream().filter(this::isIntact).collect(Collectors.toSet());
        Set<String> emptied = new HashSet<>(present);
        emptied.addAll(ledger.digests(progress.export().id()).keySet());
        emptied.removeAll(manifests.keySet());
        return new ManifestEdit(
                manifests, intact, emptied, new ManifestMemo(columns, manifests.size(), version, oddPaths));
    }

    private void collectFiles(SnapshotActions snapshot, HivePartitions partitions) {
        if (partitions.columns().isEmpty()) {
            manifests.put(ManifestFolder.UNPARTITIONED, new Manifest(new ArrayList<>()));
        }
        try (Stream<ObjectNode> files = snapshot.files()) {
            files.forEach(add -> {
                progress.countFile();
                ManifestEntry entry = ManifestEntry.of(add, source.location(), partitions);
                oddPaths |= entry.oddPath();
                manifests
                        .computeIfAbsent(entry.partition(), partition -> new Manifest(new ArrayList<>()))
                        .lines()
                        .add(entry.line());
            });
        }
    }

    private boolean isIntact(String partition) {
        Manifest wanted = manifests.get(partition);
        return wanted != null && folder.read(partition, wanted.digest()).isPresent();
    }

    private static SourceSchema requirePlainColumns(SnapshotActions snapshot) {
        Features.requireKnown(snapshot.protocol());
        SourceSchema schema = new SourceSchema(snapshot.metadata());
        if (schema.mapsColumns()) {
            throw CatalogException.invalid(
                    "The table uses column mapping, so a reader of manifests would not find its columns. Export it as a Delta log, or create it with the portable profile.");
        }
        if (schema.widensTypes()) {
            throw CatalogException.invalid(
                    "The table has widened a column's type, so its files disagree with its schema. Export it as a Delta log.");
        }
        return schema;
    }
}
