package dev.sluice.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.SnapshotActions;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.HivePartitions;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps one manifest for each partition, which lists that partition's live files. */
@Singleton
final class SymlinkExporter implements Exporter {
    private static final String MANIFEST = "manifest";

    @Override
    public void catchUp(Source source, ObjectStore target, Progress progress) {
        Export.Plan plan = progress.export().plan();
        long version = progress.export().target(source.latestVersion());
        if (progress.cursor().next() > version) {
            return;
        }
        if (plan.pinnedVersion() != null) {
            source.requireWhole(version);
        }
        SnapshotActions snapshot = source.snapshot(version);
        HivePartitions partitions =
                new HivePartitions(requirePlainColumns(snapshot).partitionColumns());
        Optional<Set<String>> touched = touched(source, partitions, progress.cursor(), version);
        Set<Location> present = manifestsAt(target, plan.location());
        Set<Location> emptied = new HashSet<>(present);
        Map<Location, List<String>> manifests = new HashMap<>();
        if (partitions.columns().isEmpty()) {
            Location only = plan.location().child(MANIFEST);
            emptied.remove(only);
            if (!present.contains(only)
                    || touched.map(folders -> !folders.isEmpty()).orElse(true)) {
                manifests.put(only, new ArrayList<>());
            }
        }
        try (Stream<ObjectNode> files = snapshot.files()) {
            files.forEach(add -> {
                progress.countFile();
                String folder = folderOf(add, partitions);
                Location manifest = plan.location().child(folder + MANIFEST);
                emptied.remove(manifest);
                if (!present.contains(manifest)
                        || touched.map(folders -> folders.contains(folder)).orElse(true)) {
                    manifests
                            .computeIfAbsent(manifest, key -> new ArrayList<>())
                            .add(line(source, add));
                }
            });
        }
        // Nothing is written until the whole version is known to be fit, so a stopped export keeps its last good
        // version.
        manifests.keySet().forEach(target::requireUsable);
        manifests.forEach((manifest, lines) ->
                target.put(manifest, Content.of(lines.stream().sorted().collect(Collectors.joining()))));
        emptied.forEach(target::delete);
        progress.move(progress.cursor().reached(version, version, List.of(), null));
    }

    @Override
    public void erase(ObjectStore target, Export.Plan plan) {
        target.deleteFolder(plan.location());
    }

    /** Listed each time: readers take a manifest that has been lost, as to a bucket's expiry rule, for an empty partition. */
    private static Set<Location> manifestsAt(ObjectStore target, Location folder) {
        try (Stream<ObjectStore.Entry> files = target.walk(folder)) {
            return files.map(ObjectStore.Entry::location)
                    .filter(file -> file.fileName().equals(MANIFEST))
                    .collect(Collectors.toSet());
        }
    }

    /** The partitions that have changed since the cursor, or nothing if the log cannot tell and all must be written. */
    private static Optional<Set<String>> touched(Source source, HivePartitions partitions, Cursor cursor, long last) {
        if (cursor.version() == null) {
            return Optional.empty();
        }
        Set<Optional<String>> folders = new HashSet<>();
        Optional<String> unknown = Optional.empty();
        try {
            for (long version = cursor.next(); version <= last && !folders.contains(unknown); version++) {
                source.forEachAction(version, action -> {
                    if (action.hasNonNull("metaData")) {
                        folders.add(unknown);
                    }
                    Stream.of("add", "remove")
                            .filter(action::hasNonNull)
                            .forEach(kind -> folders.add(partitions.folderOf(action.get(kind))));
                });
            }
        } catch (CatalogException e) {
            if (e.kind() != ErrorKind.NOT_FOUND) {
                throw e;
            }
            folders.add(unknown);
        }
        return folders.contains(unknown)
                ? Optional.empty()
                : Optional.of(folders.stream().flatMap(Optional::stream).collect(Collectors.toSet()));
    }

    private static SourceSchema requirePlainColumns(SnapshotActions snapshot) {
        Features.keptFrom(snapshot.protocol());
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

    private static String folderOf(ObjectNode add, HivePartitions partitions) {
        if (DeletionVectors.isOn(add)) {
            throw CatalogException.invalid(
                    "The table has deletion vectors, so manifests would bring deleted rows back. Rewrite the files that have them, or export it as a Delta log.");
        }
        return partitions
                .folderOf(add)
                .orElseThrow(() -> CatalogException.invalid(
                        "The file " + Text.quote(add.path("path").asText()) + " lacks a partition value."));
    }

    private static String line(Source source, ObjectNode add) {
        Location file = DataPaths.resolve(source.location(), add.path("path").asText());
        if (file.key().contains("\n") || file.key().contains("\r")) {
            throw CatalogException.invalid(
                    "The path " + Text.quote(file) + " holds a line break, which a manifest cannot.");
        }
        return file.scheme() + "://" + file.bucket() + "/" + file.key() + "\n";
    }
}
