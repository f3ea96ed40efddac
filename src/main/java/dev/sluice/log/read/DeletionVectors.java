package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import java.util.Optional;

/** Reads the descriptors of deletion vectors. */
public final class DeletionVectors {
    private DeletionVectors() {}

    public static boolean isOn(JsonNode fileAction) {
        return fileAction.hasNonNull("deletionVector");
    }

    /** The key by which readers match an add with a remove: the decoded path of the file, and its deletion vector. */
    public static String logicalFile(String file, JsonNode descriptor) {
        return descriptor.isObject()
                ? file + "\0" + descriptor.path("storageType").asText()
                        + descriptor.path("pathOrInlineDv").asText() + "@"
                        + descriptor.path("offset").asText("")
                : file;
    }

    /** Nothing for an inline vector, or for none. */
    public static Optional<Location> fileOf(Location table, JsonNode descriptor) {
        if (!descriptor.isObject()) {
            return Optional.empty();
        }
        String type = descriptor.path("storageType").asText();
        String path = descriptor.path("pathOrInlineDv").asText();
        return switch (type) {
            case "i" -> Optional.empty();
            case "u" -> Optional.of(VectorFile.parse(path).in(table));
            case "p" -> Optional.of(DataPaths.resolve(table, path));
            default ->
                throw CatalogException.invalid(
                        "The table has a deletion vector of the unknown storage type " + Text.quote(type) + ".");
        };
    }
}
