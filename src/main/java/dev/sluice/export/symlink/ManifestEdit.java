package dev.sluice.export.symlink;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The writes and deletes that bring an export's manifests to a version. They are all computed before anything is
 * written, so that an export that stops keeps its last good version.
 *
 * @param intact the partitions whose manifest in storage is already correct
 */
record ManifestEdit(Map<String, Manifest> manifests, Set<String> intact, Set<String> emptied, ManifestMemo memo) {
    void applyTo(ManifestFolder folder) {
        manifests.forEach((partition, manifest) -> {
            if (!intact.contains(partition)) {
                folder.write(partition, manifest);
            }
        });
        emptied.forEach(folder::delete);
    }

    Map<String, ManifestDigest> digests() {
        return manifests.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().digest()));
    }
}
