package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.kernel.KernelErrors;
import dev.sluice.log.kernel.StoreEngine;
import dev.sluice.log.kernel.StoreFileIo;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Domains;
import dev.sluice.model.Json;
import dev.sluice.model.Limits;
import dev.sluice.model.LogPoint;
import dev.sluice.model.PublishedState;
import dev.sluice.model.StatedMetadata;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.DomainMetadata;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.replay.ActionsIterator;
import io.delta.kernel.internal.snapshot.LogSegment;
import io.delta.kernel.internal.snapshot.SnapshotManager;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Works out a table's metadata from its published log alone. Kernel only finds and decodes the checkpoint: a snapshot would
 * refuse any table with a feature that Kernel lacks.
 */
public final class PublishedReplay {
    private static final StructType CHECKPOINT_ACTIONS = new StructType()
            .add("protocol", Protocol.FULL_SCHEMA)
            .add("metaData", Metadata.FULL_SCHEMA)
            .add("domainMetadata", DomainMetadata.FULL_SCHEMA);
    private static final Set<String> DOMAINS = Set.of(Domains.CLUSTERING, Domains.ROW_TRACKING);

    private final ObjectStore store;
    private final PublishedFiles files;

    /** The last protocol and metadata action, and the last action of each domain that the catalog understands. */
    private final Map<String, ObjectNode> inForce = new HashMap<>();

    private long changedAt;

    private PublishedReplay(ObjectStore store) {
        this.store = store;
        this.files = new PublishedFiles(store);
    }

    /** The state at a published version. Reads every surviving commit after {@code known}, to date the last change. */
    public static PublishedState at(ObjectStore store, long version, long known, Limits limits) {
        PublishedReplay replay = new PublishedReplay(store);
        long checkpoint = KernelErrors.explaining(store.root(), () -> replay.readCheckpoint(version));
        boolean hasHistory = known >= 0 && known < checkpoint && replay.files.has(known + 1);
        long start = hasHistory ? known : checkpoint;
        replay.changedAt = start;
        for (long next = start + 1; next <= version; next++) {
            replay.readCommit(next);
        }
        return new PublishedState(
                replay.point(version),
                new LogPoint(
                        replay.changedAt,
                        replay.files
                                .commitInfo(replay.changedAt)
                                .path("inCommitTimestamp")
                                .asLong()),
                LoggedMetadata.ofActions(replay.inForce.values(), StatedMetadata.NONE, limits));
    }

    /** Returns the checkpoint's version, or -1 if there is none. */
    private long readCheckpoint(long version) {
        Engine engine = new StoreEngine(store);
        LogSegment segment = new SnapshotManager(new Path(StoreFileIo.path(store.root())))
                .getLogSegmentForVersion(engine, Optional.of(version));
        try (ActionsIterator batches =
                new ActionsIterator(engine, segment.getCheckpoints(), CHECKPOINT_ACTIONS, Optional.empty())) {
            batches.forEachRemaining(batch -> batch.getColumnarBatch()
                    .getRows()
                    .filter(row -> !(row.isNullAt(0) && row.isNullAt(1) && row.isNullAt(2)))
                    .forEachRemaining(row -> take(Json.read(JsonUtils.rowToJson(row), ObjectNode.class))));
        } catch (IOException e) {
            throw KernelErrors.explained(store.root(), e);
        }
        return segment.getCheckpointVersionOpt().orElse(-1L);
    }

    private void readCommit(long version) {
        try (Actions actions = new Actions(store, TableLayout.publishedCommit(store.root(), version))) {
            while (actions.hasNext()) {
                if (take(actions.next())) {
                    changedAt = version;
                }
            }
        }
    }

    /** Returns whether the action changes the metadata. The row-id high-water mark does not count: every insert moves it. */
    private boolean take(ObjectNode action) {
        for (String kind : List.of("protocol", "metaData")) {
            if (action.hasNonNull(kind)) {
                // A log may give a property no value, which leaves it unset.
                if (action.path(kind).get("configuration") instanceof ObjectNode properties) {
                    properties.removeNulls();
                }
                inForce.put(kind, action);
                return true;
            }
        }
        String domain = action.path("domainMetadata").path("domain").asText();
        if (DOMAINS.contains(domain)) {
            inForce.put(domain, action);
        }
        return domain.equals(Domains.CLUSTERING);
    }

    private LogPoint point(long version) {
        JsonNode timestamp = files.commitInfo(version).path("inCommitTimestamp");
        if (!timestamp.isIntegralNumber()) {
            throw CatalogException.invalid("The file " + Text.quote(TableLayout.publishedCommit(store.root(), version))
                    + " has no in-commit timestamp, so no catalog ratified it and no writer can follow it.");
        }
        return new LogPoint(version, timestamp.longValue());
    }
}
