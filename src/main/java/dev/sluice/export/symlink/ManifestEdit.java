package dev.sluice.export.symlink;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What brings an export's manifests to a version. It is worked out in full before anything is written, so that an export that
 * stops keeps its last good version.
 *
 * @param intact those of the manifests that storage already holds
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
