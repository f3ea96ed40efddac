package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of a table whose changes change its etag.
 *
 * @param properties without the {@link DerivedProperties}
 * @param protocol absent while unknown, and for a table that is not a Delta table
 * @param domains without row tracking, whose high-water mark changes with every insert and so belongs to the
 *     {@link LogState}
 * @param classicFields the fields that a view or a non-Delta table was registered with, returned unchanged
 */
public record TableMetadata(
        Columns columns,
        List<String> partitionColumns,
        @Nullable String comment,
        Map<String, String> properties,
        @Nullable Protocol protocol,
        Map<String, JsonNode> domains,
        Map<String, JsonNode> classicFields) {

    public static final TableMetadata EMPTY =
            new TableMetadata(Columns.NONE, List.of(), null, Map.of(), null, Map.of(), Map.of());

    public TableMetadata {
        partitionColumns = List.copyOf(partitionColumns);
        properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
        domains = Map.copyOf(domains);
        classicFields = Map.copyOf(classicFields);
    }

    public List<List<String>> clusteringColumns() {
        JsonNode clustering = domains.get(Domains.CLUSTERING);
        return clustering == null ? List.of() : Domains.clusteringColumns(JsonValue.root(clustering));
    }

    public boolean hasWriterFeature(String feature) {
        return protocol != null && protocol.writerFeatures().contains(feature);
    }

    /** Fails unless the parts agree with one another and stay within the limits. */
    public void check(Limits limits) {
        limits.check(this);
        columns.requireReferences(partitionColumns, clusteringColumns());
        if (domains.containsKey(Domains.CLUSTERING)) {
            requireDomainFeature(Domains.CLUSTERING, "clustering");
        }
    }

    void requireDomainFeature(String domain, String feature) {
        if (!hasWriterFeature(feature) || !hasWriterFeature("domainMetadata")) {
            throw CatalogException.invalid("The domain " + domain + " needs the writer features " + feature
                    + " and domainMetadata in the protocol.");
        }
    }

    /** The whole metadata as JSON, for checking its size. */
    String json() {
        return Json.write(Arrays.asList(
                new RawValue(columns.json()), partitionColumns, comment, properties, protocol, domains, classicFields));
    }
}
