package dev.sluice.export.symlink;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.DataPaths;
import dev.sluice.log.read.DeletionVectors;
import dev.sluice.model.CatalogException;
import dev.sluice.model.HivePartitions;
import dev.sluice.model.Location;
import dev.sluice.model.Text;

/**
 * Where and how a manifest lists the file of an {@code add} or a {@code remove}.
 *
 * @param oddPath whether the log's path is not {@linkplain DataPaths#isCanonical canonical}, which the line cannot show
 */
record ManifestEntry(String partition, String line, boolean oddPath) {
    /** Refuses a file that a manifest cannot represent. */
    static ManifestEntry of(JsonNode fileAction, Location table, HivePartitions partitions) {
        if (DeletionVectors.isOn(fileAction)) {
            throw CatalogException.invalid(
                    "The table has deletion vectors, so manifests would bring deleted rows back. Rewrite the files that have them, or export it as a Delta log.");
        }
        String path = fileAction.path("path").asText();
        String partition = partitions
                .folderOf(fileAction)
                .orElseThrow(
                        () -> CatalogException.invalid("The file " + Text.quote(path) + " lacks a partition value."));
        Location file = DataPaths.resolve(table, path);
        if (file.key().contains("\n") || file.key().contains("\r")) {
            throw CatalogException.invalid(
                    "The path " + Text.quote(file) + " holds a line break, which a manifest cannot.");
        }
        return new ManifestEntry(
                partition, file.scheme() + "://" + file.bucket() + "/" + file.key(), !DataPaths.isCanonical(path));
    }
}
