package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A classic client's properties, which also carry what Delta v1 sends as a protocol, domains and a timestamp. */
public record ClassicProperties(Map<String, String> all) {
    /** Spark's key for {@link DerivedProperties#CLUSTERING_COLUMNS}. */
    private static final String SPARK_CLUSTERING_COLUMNS = "clusteringColumns";

    /** A {@code delta.feature.*} property does not say whether it is a reader feature, so those are listed here. */
    private static final Pattern READER_FEATURE = Pattern.compile(
            "(catalogManaged|catalogOwned|columnMapping|deletionVectors|geospatial|timestampNtz|typeWidening|v2Checkpoint"
                    + "|vacuumProtocolCheck|variantShredding|variantType)(-preview)?");

    private static final Protocol PLAIN = new Protocol(1, 2, Set.of(), Set.of());

    /** The metadata of a new table with these properties. */
    public TableMetadata describe(Columns columns, List<String> partitionColumns, @Nullable String comment) {
        return new TableMetadata(
                columns, partitionColumns, comment, ordinary(), protocolOver(null), domains(), Map.of());
    }

    /** The properties that the Delta log also stores as properties. */
    public Map<String, String> ordinary() {
        Map<String, String> ordinary = DerivedProperties.strippedFrom(all);
        if (features().contains("clustering")) {
            ordinary.remove(SPARK_CLUSTERING_COLUMNS);
        }
        return ordinary;
    }

    /** The known protocol, raised by these properties. They never lower a version or remove a feature. */
    public @Nullable Protocol protocolOver(@Nullable Protocol known) {
        Long reader = number(DerivedProperties.MIN_READER_VERSION, 1, Protocol.FEATURE_READER_VERSION);
        Long writer = number(DerivedProperties.MIN_WRITER_VERSION, 1, Protocol.FEATURE_WRITER_VERSION);
        Set<String> writerFeatures = features();
        if (reader == null && writer == null && writerFeatures.isEmpty()) {
            return known;
        }
        Protocol base = known == null ? PLAIN : known;
        Set<String> readerFeatures = new HashSet<>(base.readerFeatures());
        writerFeatures.stream().filter(READER_FEATURE.asMatchPredicate()).forEach(readerFeatures::add);
        writerFeatures.addAll(base.writerFeatures());

        int readerVersion = Math.max(base.minReaderVersion(), reader == null ? 1 : reader.intValue());
        if (readerVersion == 2 && readerFeatures.equals(Set.of("columnMapping"))) {
            // Reader version 2 is column mapping, without a list of features.
            readerFeatures.clear();
        } else if (!readerFeatures.isEmpty()) {
            readerVersion = Protocol.FEATURE_READER_VERSION;
        }
        int writerVersion = writer == null
                ? base.minWriterVersion()
                : Math.max(writer.intValue(), known == null ? 1 : known.minWriterVersion());
        if (!writerFeatures.isEmpty() || readerVersion == Protocol.FEATURE_READER_VERSION) {
            writerVersion = Protocol.FEATURE_WRITER_VERSION;
        }
        return new Protocol(readerVersion, writerVersion, readerFeatures, writerFeatures);
    }

    public Map<String, JsonNode> domains() {
        ObjectNode domains = Json.object();
        String clusteringKey = all.containsKey(DerivedProperties.CLUSTERING_COLUMNS)
                        || !features().contains("clustering")
                ? DerivedProperties.CLUSTERING_COLUMNS
                : SPARK_CLUSTERING_COLUMNS;
        String clustering = all.get(clusteringKey);
        if (clustering != null) {
            domains.putObject(Domains.CLUSTERING)
                    .set(Domains.CLUSTERING_COLUMNS, Json.parse("The property " + clusteringKey, clustering));
        }
        Long mark = number(DerivedProperties.HIGH_WATER_MARK, -1, Long.MAX_VALUE);
        if (mark != null) {
            domains.putObject(Domains.ROW_TRACKING).put(Domains.HIGH_WATER_MARK, mark);
        }
        return Domains.parse(new JsonValue("properties", domains));
    }

    public @Nullable Long lastCommitTimestamp() {
        return number(DerivedProperties.LAST_COMMIT_TIMESTAMP, 0, Long.MAX_VALUE);
    }

    private Set<String> features() {
        return all.keySet().stream()
                .filter(key -> key.startsWith(DerivedProperties.FEATURE_PREFIX))
                .map(key -> key.substring(DerivedProperties.FEATURE_PREFIX.length()))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private @Nullable Long number(String key, long min, long max) {
        String text = all.get(key);
        if (text == null) {
            return null;
        }
        Long value = text.matches("-?[0-9]{1,18}") ? Long.valueOf(text) : null;
        if (value == null || value < min || value > max) {
            throw CatalogException.invalid("The property " + key + " must be a whole number from " + min
                    + (max == Long.MAX_VALUE ? " up" : " to " + max) + ", but is " + Text.quote(text) + ".");
        }
        return value;
    }
}
