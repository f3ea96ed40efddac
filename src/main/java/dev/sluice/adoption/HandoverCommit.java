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
import dev.sluice.model.TableState;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commit that moves a log into or out of the catalog's control. It changes only the protocol and the properties.
 *
 * @param isSealed whether the next version repeats it. If a stalled writer then overwrites the first, the second keeps every
 *     writer by path out.
 */
record HandoverCommit(
        String operation,
        LogHead before,
        LogPoint point,
        Protocol protocol,
        Map<String, String> properties,
        @Nullable LogRepair repair,
        boolean isSealed) {
    /**
     * Spark rebases a running write by path over a commit whose changes it knows to be harmless, and all the others here are.
     * A property that it does not know makes that write fail, where it would have gone on past the catalog.
     */
    static final String ADOPTED_AT = ManagedContract.ADOPTED_AT;

    private static final String TIMESTAMPS_SINCE = "delta.inCommitTimestampEnablementVersion";
    private static final String FIRST_TIMESTAMP = "delta.inCommitTimestampEnablementTimestamp";

    static final Set<String> TIMESTAMP_PROPERTIES =
            Set.of(LogHead.IN_COMMIT_TIMESTAMPS, TIMESTAMPS_SINCE, FIRST_TIMESTAMP);

    /** Those that last only until a release. */
    private static final Set<String> CATALOG_PROPERTIES =
            Set.of(ManagedContract.TABLE_ID, ADOPTED_AT, MaintenancePolicy.PROPERTY);

    static boolean setsProperty(String key) {
        return TIMESTAMP_PROPERTIES.contains(key) || CATALOG_PROPERTIES.contains(key);
    }

    static HandoverCommit adopting(LogHead head, TableState table, long now) {
        LogPoint point = next(head, now);
        Map<String, String> properties = new LinkedHashMap<>(head.properties());
        if (!head.hasInCommitTimestamps()) {
            startTimestamps(properties, point);
        }
        properties.put(ManagedContract.TABLE_ID, table.id().toString());
        properties.put(ADOPTED_AT, Long.toString(point.version()));
        // Others may rely on files in this folder, so its owner decides when the server starts to delete there.
        properties.put(MaintenancePolicy.PROPERTY, MaintenancePolicy.OFF.toString());
        boolean isSealed = !head.isCatalogManaged() && AdoptedVersion.canBeOverwritten(table.location());
        return new HandoverCommit(
                CommitFile.ADOPT, head, point, Protocols.managed(head.protocol()), properties, null, isSealed);
    }

    /** In-commit timestamps stay on: the times of published files are not those of their commits. */
    static HandoverCommit releasing(LogHead head, @Nullable LogRepair repair, long now) {
        LogPoint point = next(head, now);
        Map<String, String> properties = new LinkedHashMap<>(head.properties());
        if (repair != null) {
            restartOfTimestamps(head, repair, point).ifPresent(first -> startTimestamps(properties, first));
        }
        properties.keySet().removeAll(CATALOG_PROPERTIES);
        // Without the overwritten commit, the protocol may lack what the later properties need.
        Protocol managed = head.isCatalogManaged() ? head.protocol() : Protocols.managed(head.protocol());
        return new HandoverCommit(
                CommitFile.RELEASE, head, point, Protocols.released(managed), properties, repair, false);
    }

    /** The timestamp of a version, if the table's properties say that it was the first to have one. */
    static Optional<Long> firstTimestamp(TableState table, long version) {
        Map<String, String> properties = table.metadata().properties();
        return Long.toString(version).equals(properties.get(TIMESTAMPS_SINCE))
                ? AdoptedVersion.numberIn(properties.get(FIRST_TIMESTAMP))
                : Optional.empty();
    }

    /** A write that took the adoption's place has left timestamps off, or lacks the one that readers would look for in it. */
    private static Optional<LogPoint> restartOfTimestamps(LogHead head, LogRepair repair, LogPoint release) {
        if (!head.hasInCommitTimestamps()) {
            return Optional.of(release);
        }
        return repair.leavesWriteInLog()
                        && Long.toString(repair.version())
                                .equals(head.properties().get(TIMESTAMPS_SINCE))
                ? Optional.of(Objects.requireNonNullElse(repair.seal(), release))
                : Optional.empty();
    }

    /** Time travel to earlier versions goes by the times of their files, and these tell readers where that ends. */
    private static void startTimestamps(Map<String, String> properties, LogPoint point) {
        properties.put(LogHead.IN_COMMIT_TIMESTAMPS, "true");
        properties.put(TIMESTAMPS_SINCE, Long.toString(point.version()));
        properties.put(FIRST_TIMESTAMP, Long.toString(point.timestamp()));
    }

    /** The log once it has this commit and any seal. */
    LogHead after() {
        ObjectNode metaData = before.metaData().deepCopy();
        metaData.set("configuration", Json.MAPPER.valueToTree(properties));
        StatedMetadata stated = before.stated();
        return new LogHead(
                last(),
                metaData,
                new StatedMetadata(
                        stated.columns(),
                        stated.partitionColumns(),
                        stated.comment(),
                        properties,
                        protocol,
                        stated.domains()));
    }

    /** Writes the file and any seal to {@code _staged_commits}, where no reader looks for them. */
    List<StagedCommit> stage(ObjectStore store, String user) {
        return Stream.of(point, last())
                .distinct()
                .map(at -> stage(store, at, user))
                .toList();
    }

    /** The actions of the first version, to put back in its place. Who wrote it is no longer known. */
    List<ObjectNode> rebuilt() {
        return actions(commitInfo(operation, point, UUID.randomUUID()));
    }

    /** The actions of a first version that changes nothing. */
    static List<ObjectNode> emptyAdoption(LogPoint point) {
        return List.of(Json.object().set("commitInfo", commitInfo(CommitFile.ADOPT, point, UUID.randomUUID())));
    }

    static Content contentOf(List<ObjectNode> actions) {
        return Content.of(
                actions.stream().map(action -> Json.write(action) + "\n").collect(Collectors.joining()));
    }

    /** Whether a {@code commitInfo} is that of a file that {@link #stage} wrote. This holds after the staged file is gone. */
    static boolean describes(JsonNode commitInfo, StagedCommit staged) {
        return staged.fileName().endsWith("." + commitInfo.path("txnId").asText() + ".json");
    }

    private LogPoint last() {
        return isSealed ? new LogPoint(point.version() + 1, point.timestamp() + 1) : point;
    }

    private StagedCommit stage(ObjectStore store, LogPoint at, String user) {
        UUID transaction = UUID.randomUUID();
        Content content =
                contentOf(actions(commitInfo(operation, at, transaction).put("userName", user)));
        String fileName = TableLayout.padded(at.version()) + "." + transaction + ".json";
        StagedCommit staged = new StagedCommit(at.version(), at.timestamp(), fileName, content.size(), at.timestamp());
        store.put(TableLayout.stagedCommit(store.root(), staged), content);
        return staged;
    }

    private List<ObjectNode> actions(ObjectNode commitInfo) {
        return List.of(
                Json.object().set("commitInfo", commitInfo),
                Json.object().set("protocol", protocolAction()),
                Json.object().set("metaData", after().metaData()));
    }

    private static ObjectNode commitInfo(String operation, LogPoint at, UUID transaction) {
        ObjectNode info = Json.object()
                .put("inCommitTimestamp", at.timestamp())
                .put("timestamp", at.timestamp())
                .put("operation", operation)
                .put("readVersion", at.version() - 1)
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

    private static LogPoint next(LogHead head, long now) {
        return new LogPoint(
                head.latest().version() + 1, Math.max(now, head.latest().timestamp() + 1));
    }
}
