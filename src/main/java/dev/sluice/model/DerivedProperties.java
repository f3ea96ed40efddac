package dev.sluice.model;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The properties that restate a table's protocol, domains and log position. They are computed on output, never stored. */
public final class DerivedProperties {
    public static final String FEATURE_PREFIX = "delta.feature.";
    public static final String MIN_READER_VERSION = "delta.minReaderVersion";
    public static final String MIN_WRITER_VERSION = "delta.minWriterVersion";
    public static final String CLUSTERING_COLUMNS = "delta.clusteringColumns";
    public static final String HIGH_WATER_MARK = "delta.rowTracking.rowIdHighWaterMark";
    public static final String LAST_UPDATE_VERSION = "delta.lastUpdateVersion";
    public static final String LAST_COMMIT_TIMESTAMP = "delta.lastCommitTimestamp";

    private static final Set<String> KEYS = Set.of(
            MIN_READER_VERSION,
            MIN_WRITER_VERSION,
            CLUSTERING_COLUMNS,
            HIGH_WATER_MARK,
            LAST_UPDATE_VERSION,
            LAST_COMMIT_TIMESTAMP);

    private DerivedProperties() {}

    public static boolean isDerived(String key) {
        return key.startsWith(FEATURE_PREFIX) || KEYS.contains(key);
    }

    public static Map<String, String> strippedFrom(Map<String, String> properties) {
        Map<String, String> stored = new LinkedHashMap<>(properties);
        stored.keySet().removeIf(DerivedProperties::isDerived);
        return stored;
    }

    static Map<String, String> addedTo(TableMetadata metadata, LogState log) {
        Map<String, String> all = new LinkedHashMap<>(metadata.properties());
        Protocol protocol = metadata.protocol();
        if (protocol != null) {
            all.put(MIN_READER_VERSION, Integer.toString(protocol.minReaderVersion()));
            all.put(MIN_WRITER_VERSION, Integer.toString(protocol.minWriterVersion()));
            protocol.writerFeatures().forEach(feature -> all.put(FEATURE_PREFIX + feature, "supported"));
        }
        if (metadata.domains().containsKey(Domains.CLUSTERING)) {
            all.put(CLUSTERING_COLUMNS, Json.write(metadata.clusteringColumns()));
        }
        if (log.highWaterMark() != null) {
            all.put(HIGH_WATER_MARK, log.highWaterMark().toString());
        }
        LogPoint lastChange = log.lastMetadataChange();
        if (lastChange != null) {
            all.put(LAST_UPDATE_VERSION, Long.toString(lastChange.version()));
            all.put(LAST_COMMIT_TIMESTAMP, Long.toString(lastChange.timestamp()));
        }
        return all;
    }
}
