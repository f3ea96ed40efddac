package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.LogHead;
import dev.sluice.model.Json;
import dev.sluice.model.LogPoint;
import dev.sluice.model.MaintenancePolicy;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.Protocol;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.StatedMetadata;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The commit that moves a log into or out of the catalog's control. It changes only the protocol and the properties. */
record HandoverCommit(
        String operation,
        LogHead before,
        LogPoint point,
        Protocol protocol,
        Map<String, String> properties,
        @Nullable LogRepair repair) {
    /**
     * Spark rebases a running write by path over a commit whose changes it knows to be harmless, and all the others here are.
     * A property that it does not know makes that write fail, where it would have gone on past the catalog.
     */
    static final String ADOPTED_AT = ManagedContract.ADOPTED_AT;

    private static final String TIMESTAMPS_SINCE = "delta.inCommitTimestampEnablementVersion";

    static HandoverCommit adopting(LogHead head, UUID tableId, long now) {
        LogPoint point = next(head, now);
        Map<String, String> properties = new LinkedHashMap<>(head.properties());
        if (!head.hasInCommitTimestamps()) {
            startTimestamps(properties, point);
        }
        properties.put(ManagedContract.TABLE_ID, tableId.toString());
        properties.put(ADOPTED_AT, Long.toString(point.version()));
        // Others may rely on files in this folder, so its owner decides when the server starts to delete there.
        properties.put(MaintenancePolicy.PROPERTY, MaintenancePolicy.OFF.toString());
        return new HandoverCommit(CommitFile.ADOPT, head, point, Protocols.managed(head.protocol()), properties, null);
    }

    /** In-commit timestamps stay on: the times of published files are not those of their commits. */
    static HandoverCommit releasing(LogHead head, @Nullable LogRepair repair, long now) {
        LogPoint point = next(head, now);
        Map<String, String> properties = new LinkedHashMap<>(head.properties());
        if (lacksTimestamp(head, repair)) {
            startTimestamps(properties, point);
        }
        properties.remove(ManagedContract.TABLE_ID);
        properties.remove(ADOPTED_AT);
        properties.remove(MaintenancePolicy.PROPERTY);
        // Without the overwritten commit, the protocol may lack what the later properties need.
        Protocol managed = head.isCatalogManaged() ? head.protocol() : Protocols.managed(head.protocol());
        return new HandoverCommit(CommitFile.RELEASE, head, point, Protocols.released(managed), properties, repair);
    }

    /** A write that took the adoption's place lacks the timestamp that readers would look for in it. */
    private static boolean lacksTimestamp(LogHead head, @Nullable LogRepair repair) {
        return repair != null
                && repair.adoption() == null
                && Long.toString(repair.version()).equals(head.properties().get(TIMESTAMPS_SINCE));
    }

    /** Time travel to earlier versions goes by the times of their files, and these tell readers where that ends. */
    private static void startTimestamps(Map<String, String> properties, LogPoint point) {
        properties.put(LogHead.IN_COMMIT_TIMESTAMPS, "true");
        properties.put(TIMESTAMPS_SINCE, Long.toString(point.version()));
        properties.put("delta.inCommitTimestampEnablementTimestamp", Long.toString(point.timestamp()));
    }

    /** The log once it has this commit. */
    LogHead after() {
        ObjectNode metaData = before.metaData().deepCopy();
        metaData.set("configuration", Json.MAPPER.valueToTree(properties));
        StatedMetadata stated = before.stated();
        return new LogHead(
                point,
                metaData,
                new StatedMetadata(
                        stated.columns(),
                        stated.partitionColumns(),
                        stated.comment(),
                        properties,
                        protocol,
                        stated.domains()));
    }

    /** Writes the file to {@code _staged_commits}, where no reader looks for it. */
    StagedCommit stage(ObjectStore store, String user) {
        UUID transaction = UUID.randomUUID();
        Content content = Content.of(line("commitInfo", commitInfo(transaction, user))
                + line("protocol", protocolAction())
                + line("metaData", after().metaData()));
        String fileName = TableLayout.padded(point.version()) + "." + transaction + ".json";
        StagedCommit staged =
                new StagedCommit(point.version(), point.timestamp(), fileName, content.size(), point.timestamp());
        store.put(TableLayout.stagedCommit(store.root(), staged), content);
        return staged;
    }

    /** Whether a {@code commitInfo} is that of a file that {@link #stage} wrote. This holds after the staged file is gone. */
    static boolean describes(JsonNode commitInfo, StagedCommit staged) {
        return staged.fileName().endsWith("." + commitInfo.path("txnId").asText() + ".json");
    }

    private ObjectNode commitInfo(UUID transaction, String user) {
        ObjectNode info = Json.object()
                .put("inCommitTimestamp", point.timestamp())
                .put("timestamp", point.timestamp())
                .put("userName", user)
                .put("operation", operation)
                .put("readVersion", before.latest().version())
                .put("isolationLevel", "Serializable")
                .put("isBlindAppend", false)
                .put("engineInfo", "Sluice")
                .put("txnId", transaction.toString());
        info.putObject("operationParameters");
        return info;
    }

    private ObjectNode protocolAction() {
        ObjectNode action = Json.object()
                .put("minReaderVersion", protocol.minReaderVersion())
                .put("minWriterVersion", protocol.minWriterVersion());
        if (protocol.minReaderVersion() == Protocol.FEATURE_READER_VERSION) {
            protocol.readerFeatures().forEach(action.putArray("readerFeatures")::add);
        }
        protocol.writerFeatures().forEach(action.putArray("writerFeatures")::add);
        return action;
    }

    private static String line(String kind, ObjectNode action) {
        return Json.write(Map.of(kind, action)) + "\n";
    }

    private static LogPoint next(LogHead head, long now) {
        return new LogPoint(
                head.latest().version() + 1, Math.max(now, head.latest().timestamp() + 1));
    }
}
