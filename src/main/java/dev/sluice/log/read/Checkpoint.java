package dev.sluice.log.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.kernel.KernelErrors;
import dev.sluice.log.kernel.StoreEngine;
import dev.sluice.log.kernel.StoreFileIo;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.DomainMetadata;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.replay.ActionsIterator;
import io.delta.kernel.internal.snapshot.LogSegment;
import io.delta.kernel.internal.snapshot.SnapshotManager;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The checkpoint that a replay starts from. Kernel only finds and decodes it: a snapshot would refuse any table with a feature
 * that Kernel lacks.
 */
final class Checkpoint {
    private static final StructType HEADER = new StructType()
            .add("protocol", Protocol.FULL_SCHEMA)
            .add("metaData", Metadata.FULL_SCHEMA)
            .add("domainMetadata", DomainMetadata.FULL_SCHEMA);
    private static final StructType HEADER_AND_PATHS = HEADER.add(
            "add",
            new StructType()
                    .add("path", StringType.STRING)
                    .add("deletionVector", DeletionVectorDescriptor.READ_SCHEMA));

    private final Location table;
    private final Engine engine;
    private final LogSegment segment;

    private Checkpoint(ObjectStore store, Optional<Long> version) {
        this.table = store.root();
        this.engine = new StoreEngine(store);
        this.segment = KernelErrors.explaining(
                table,
                () -> new SnapshotManager(new Path(StoreFileIo.path(table))).getLogSegmentForVersion(engine, version));
    }

    static Checkpoint latest(ObjectStore store) {
        return new Checkpoint(store, Optional.empty());
    }

    static Checkpoint atOrBefore(ObjectStore store, long version) {
        return new Checkpoint(store, Optional.of(version));
    }

    /** -1 if the log has no checkpoint. There are then no actions. */
    long version() {
        return segment.getCheckpointVersionOpt().orElse(-1L);
    }

    void forEachHeaderAction(Consumer<ObjectNode> visitor) {
        read(HEADER, visitor);
    }

    /** Also visits each {@code add}, with only its path and its deletion vector. */
    void forEachHeaderActionAndAdd(Consumer<ObjectNode> visitor) {
        read(HEADER_AND_PATHS, visitor);
    }

    private void read(StructType actions, Consumer<ObjectNode> visitor) {
        try (ActionsIterator batches =
                new ActionsIterator(engine, segment.getCheckpoints(), actions, Optional.empty())) {
            batches.forEachRemaining(batch -> batch.getColumnarBatch()
                    .getRows()
                    .filter(row -> !IntStream.range(0, actions.length()).allMatch(row::isNullAt))
                    .forEachRemaining(row -> visitor.accept(Json.read(JsonUtils.rowToJson(row), ObjectNode.class))));
        } catch (IOException | RuntimeException e) {
            throw KernelErrors.explained(table, e);
        }
    }
}
