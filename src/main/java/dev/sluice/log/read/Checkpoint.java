package dev.sluice.log.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.kernel.KernelErrors;
import dev.sluice.log.kernel.StoreEngine;
import dev.sluice.log.kernel.StoreFileIo;
import dev.sluice.storage.ObjectStore;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.DomainMetadata;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.snapshot.LogSegment;
import io.delta.kernel.internal.snapshot.SnapshotManager;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The checkpoint that a replay starts from. Kernel only finds and decodes it: a snapshot would refuse any table with a feature
 * that Kernel lacks.
 */
final class Checkpoint {
    private static final StructType HEADER = new StructType()
            .add("protocol", Protocol.FULL_SCHEMA)
            .add("metaData", Metadata.FULL_SCHEMA)
            .add("domainMetadata", DomainMetadata.FULL_SCHEMA);
    private static final StructType PATHS =
            new StructType().add("path", StringType.STRING).add("deletionVector", DeletionVectorDescriptor.READ_SCHEMA);

    private final ObjectStore store;
    private final LogSegment segment;

    private Checkpoint(ObjectStore store, Optional<Long> version) {
        this.store = store;
        this.segment = KernelErrors.explaining(
                store.root(),
                () -> new SnapshotManager(new Path(StoreFileIo.path(store.root())))
                        .getLogSegmentForVersion(new StoreEngine(store), version));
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
        read(HEADER.add("add", PATHS), visitor);
    }

    /** With only their paths and their deletion vectors. */
    void forEachAddAndRemove(Consumer<ObjectNode> visitor) {
        read(new StructType().add("add", PATHS).add("remove", PATHS), visitor);
    }

    CheckpointActions allActions() {
        return new CheckpointActions(store, segment.getCheckpoints(), CheckpointActions.READ_SCHEMA);
    }

    private void read(StructType schema, Consumer<ObjectNode> visitor) {
        try (CheckpointActions actions = new CheckpointActions(store, segment.getCheckpoints(), schema)) {
            actions.forEachRemaining(visitor);
        }
    }
}
