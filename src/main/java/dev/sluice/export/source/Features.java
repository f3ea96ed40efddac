package dev.sluice.export.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.LoggedMetadata;
import dev.sluice.log.read.ProtocolFeatures;
import dev.sluice.model.CatalogException;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Protocol;
import dev.sluice.model.Text;
import java.util.List;
import java.util.Set;

/** Decides which of a table's features its export declares. */
public final class Features {
    public static final String DELETION_VECTORS = "deletionVectors";
    public static final String COLUMN_MAPPING = "columnMapping";

    /** A writer feature that no engine has, so none can write to an export or VACUUM the table's files through it. */
    public static final String READ_ONLY = "sluiceReadOnlyExport";

    /** These concern the table's own log, which an export does not copy. */
    private static final Set<String> LOG_FEATURES = Set.of("catalogManaged", "v2Checkpoint", "vacuumProtocolCheck");

    /** Every managed table may support these, and many readers refuse them, so they are declared at their first use. */
    private static final Set<String> DECLARED_ON_FIRST_USE = Set.of(DELETION_VECTORS, COLUMN_MAPPING);

    private static final Set<String> DATA_FEATURES = Set.of(
            "timestampNtz",
            "typeWidening",
            "typeWidening-preview",
            "variantType",
            "variantType-preview",
            "variantShredding",
            "variantShredding-preview",
            "geospatial");

    /** The first two are useful to readers. Spark refuses a schema that uses any of the others undeclared. */
    private static final Set<String> KEPT_WRITER_FEATURES = Set.of(
            "inCommitTimestamp",
            "changeDataFeed",
            "invariants",
            "generatedColumns",
            "identityColumns",
            "allowColumnDefaults",
            "collations",
            "collations-preview");

    private Features() {}

    /** Fails on a reader feature whose meaning for an export is unknown. */
    public static void requireKnown(JsonNode protocol) {
        for (JsonNode feature : protocol.path("readerFeatures")) {
            if (!isReaderFeature(feature.asText()) && !LOG_FEATURES.contains(feature.asText())) {
                throw CatalogException.invalid("The table uses the reader feature " + Text.quote(feature.asText())
                        + ", which Sluice cannot export.");
            }
        }
    }

    public static List<String> keptFrom(JsonNode protocol) {
        requireKnown(protocol);
        if (!protocol.isObject()) {
            return List.of();
        }
        return ProtocolFeatures.forWriters(LoggedMetadata.protocol(JsonValue.root(protocol))).stream()
                .filter(feature -> DATA_FEATURES.contains(feature) || KEPT_WRITER_FEATURES.contains(feature))
                .toList();
    }

    public static boolean isReaderFeature(String feature) {
        return DECLARED_ON_FIRST_USE.contains(feature) || DATA_FEATURES.contains(feature);
    }

    public static int minReaderVersion(List<String> readerFeatures) {
        if (readerFeatures.isEmpty()) {
            return 1;
        }
        return readerFeatures.equals(List.of(COLUMN_MAPPING)) ? 2 : Protocol.FEATURE_READER_VERSION;
    }
}
