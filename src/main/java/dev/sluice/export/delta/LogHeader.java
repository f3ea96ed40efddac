package dev.sluice.export.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.export.source.Features;
import dev.sluice.export.source.SourceSchema;
import dev.sluice.log.read.DeletionVectors;
import dev.sluice.log.read.SnapshotActions;
import dev.sluice.model.Json;
import dev.sluice.model.Protocol;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/**
 * The protocol and metadata of an exported log. Features are only ever added: a change feed read across a lowered protocol
 * gives wrong rows.
 */
final class LogHeader {
    private static final String CHANGE_FEED = "delta.enableChangeDataFeed";
    private static final List<String> KEPT_SETTINGS = List.of(
            CHANGE_FEED,
            "delta.enableInCommitTimestamps",
            "delta.inCommitTimestampEnablementVersion",
            "delta.inCommitTimestampEnablementTimestamp",
            "delta.dataSkippingNumIndexedCols",
            "delta.dataSkippingStatsColumns");
    private static final List<String> MAPPING_SETTINGS =
            List.of("delta.columnMapping.mode", "delta.columnMapping.maxColumnId");

    private final Set<String> features = new TreeSet<>(Set.of(Features.READ_ONLY));
    private ObjectNode sourceMetadata = Json.object();

    /** The stored form: its names must not change. */
    private record Memo(List<String> features, ObjectNode sourceMetadata) {}

    private LogHeader() {}

    static LogHeader of(SnapshotActions snapshot) {
        LogHeader header = new LogHeader();
        header.features.addAll(Features.keptFrom(snapshot.protocol()));
        header.adopt(snapshot.metadata());
        return header;
    }

    static LogHeader fromMemo(String text) {
        Memo memo = Json.read(text, Memo.class);
        LogHeader header = new LogHeader();
        header.features.addAll(memo.features());
        header.sourceMetadata = memo.sourceMetadata();
        return header;
    }

    String memo() {
        return Json.write(new Memo(List.copyOf(features), sourceMetadata));
    }

    /** Updates the header from one action of the table's log. */
    void observe(ObjectNode action) {
        features.addAll(Features.keptFrom(action.path("protocol")));
        if (action.get("metaData") instanceof ObjectNode metadata) {
            adopt(metadata);
        }
        JsonNode remove = action.path("remove");
        boolean feedReadsVector = DeletionVectors.isOn(remove)
                && remove.path("dataChange").asBoolean()
                && Boolean.parseBoolean(
                        sourceMetadata.path("configuration").path(CHANGE_FEED).asText());
        if (feedReadsVector || DeletionVectors.isOn(action.path("add"))) {
            features.add(Features.DELETION_VECTORS);
        }
    }

    List<String> readerFeatures() {
        return features.stream().filter(Features::isReaderFeature).toList();
    }

    ObjectNode protocolAction() {
        int readerVersion = Features.minReaderVersion(readerFeatures());
        ObjectNode protocol = Json.object()
                .put("minReaderVersion", readerVersion)
                .put("minWriterVersion", Protocol.FEATURE_WRITER_VERSION);
        if (readerVersion == Protocol.FEATURE_READER_VERSION) {
            readerFeatures().forEach(protocol.putArray("readerFeatures")::add);
        }
        features.forEach(protocol.putArray("writerFeatures")::add);
        return Json.object().set("protocol", protocol);
    }

    /** The export gets its own table id, since engines cache by id and must see it as a separate table. */
    ObjectNode metadataAction(UUID exportId) {
        ObjectNode metadata = sourceMetadata.deepCopy().put("id", exportId.toString());
        ObjectNode settings = metadata.putObject("configuration");
        copySettings(KEPT_SETTINGS, settings);
        if (features.contains(Features.COLUMN_MAPPING)) {
            copySettings(MAPPING_SETTINGS, settings);
        } else {
            metadata.put("schemaString", new SourceSchema(sourceMetadata).withoutMapping());
        }
        if (features.contains(Features.DELETION_VECTORS)) {
            settings.put("delta.enableDeletionVectors", "true");
        }
        return Json.object().set("metaData", metadata);
    }

    private void adopt(ObjectNode metadata) {
        sourceMetadata = metadata;
        if (new SourceSchema(metadata).mapsColumns()) {
            features.add(Features.COLUMN_MAPPING);
        }
    }

    private void copySettings(List<String> keys, ObjectNode settings) {
        JsonNode source = sourceMetadata.path("configuration");
        keys.stream().filter(source::hasNonNull).forEach(key -> settings.set(key, source.get(key)));
    }
}
