package dev.sluice.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bounds on what one request may store. Each refusal names the setting that raises it. */
public record Limits(
        int schemaFields,
        int typeNesting,
        int properties,
        int valueBytes,
        int metadataBytes,
        int locationBytes,
        int unpublishedCommits) {

    public void check(Location location) {
        require("The length of the location", Text.utf8Length(location.toString()), locationBytes, "location-bytes");
    }

    public void check(TableMetadata metadata) {
        check(metadata.comment(), metadata.properties());
        String json = metadata.json();
        require("The size of the table's metadata", Text.utf8Length(json), metadataBytes, "metadata-bytes");
        Json.requireWithinLimits("The table's metadata", json);
    }

    public void check(@Nullable String comment, Map<String, String> values) {
        require("The number of properties", values.size(), properties, "properties");
        require("The size of the comment", comment == null ? 0 : Text.utf8Length(comment), valueBytes, "value-bytes");
        values.forEach((key, value) -> {
            if (key.isEmpty()) {
                throw CatalogException.invalid("The key of a property must not be empty.");
            }
            require(
                    "The size of the property " + Text.quote(key),
                    Math.max(Text.utf8Length(key), Text.utf8Length(value)),
                    valueBytes,
                    "value-bytes");
        });
    }

    public static void require(String quantity, long found, long limit, String setting) {
        if (found > limit) {
            throw CatalogException.invalid(
                    quantity + " is over the limit of " + limit + " (sluice.limits." + setting + ").");
        }
    }
}
