package dev.sluice.log.read;

import dev.sluice.model.Protocol;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The table features that a protocol asks for, also where an old version number stands for them. */
public final class ProtocolFeatures {
    public static final String COLUMN_MAPPING = "columnMapping";

    private static final Map<String, Integer> FROM_WRITER_VERSION = Map.of(
            "appendOnly", 2,
            "invariants", 2,
            "checkConstraints", 3,
            "changeDataFeed", 4,
            "generatedColumns", 4,
            "identityColumns", 6);

    private ProtocolFeatures() {}

    public static Set<String> forReaders(Protocol protocol) {
        return protocol.minReaderVersion() == 2 ? Set.of(COLUMN_MAPPING) : protocol.readerFeatures();
    }

    public static Set<String> forWriters(Protocol protocol) {
        Set<String> features = new TreeSet<>(protocol.writerFeatures());
        features.addAll(forReaders(protocol));
        if (protocol.minWriterVersion() < Protocol.FEATURE_WRITER_VERSION) {
            FROM_WRITER_VERSION.forEach((feature, version) -> {
                if (protocol.minWriterVersion() >= version) {
                    features.add(feature);
                }
            });
        }
        return features;
    }

    /** Whether it is known what the feature asks of a writer. Delta Kernel lacks only the first version of Iceberg support. */
    public static boolean isKnown(String feature) {
        return TableFeatures.TABLE_FEATURE_MAP.containsKey(feature) || feature.equals("icebergCompatV1");
    }
}
