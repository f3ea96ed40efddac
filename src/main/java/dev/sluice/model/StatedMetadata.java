package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Metadata as a Delta log or a classic client states it: in whole values, where Delta v1 sends edits. An absent part is
 * one that it does not speak of.
 *
 * @param properties all of the table's properties
 */
public record StatedMetadata(
        @Nullable Columns columns,
        @Nullable List<String> partitionColumns,
        MetadataEdit.@Nullable Comment comment,
        @Nullable Map<String, String> properties,
        @Nullable Protocol protocol,
        MapEdit<JsonNode> domains) {
    public static final StatedMetadata NONE = new StatedMetadata(null, null, null, null, null, MapEdit.none());

    /** The edit that makes a table say the same. A property that is not stated goes, if it is among the replaceable. */
    public MetadataEdit editOf(TableMetadata current, Predicate<String> replaceable) {
        MapEdit<String> propertyEdit = MapEdit.none();
        if (properties != null) {
            Set<String> gone = new HashSet<>(current.properties().keySet());
            gone.removeIf(key -> properties.containsKey(key) || !replaceable.test(key));
            propertyEdit = new MapEdit<>(DerivedProperties.strippedFrom(properties), gone);
        }
        // The same schema in another spelling must not move the etag.
        boolean sameColumns =
                columns == null || columns.fields().equals(current.columns().fields());
        return new MetadataEdit(
                sameColumns ? null : columns, partitionColumns, comment, propertyEdit, protocol, domains);
    }
}
