package dev.sluice.rest.delta;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.sluice.model.LogPoint;
import dev.sluice.model.LogState;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import dev.sluice.model.TableType;
import dev.sluice.model.Uniform;
import dev.sluice.rest.KebabCase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The reply to a load, a create and an update. Only an external table omits its commits and its version. */
@KebabCase
public record TableReply(
        Metadata metadata,
        @Nullable List<Commit> commits,
        @Nullable UniformReply uniform,
        @Nullable Long latestTableVersion,
        List<String> allowedMaintenanceOperations) {
    private static final List<String> ALL_MAINTENANCE =
            List.of("DATA_REORGANIZATION", "DATA_CLEANUP", "METADATA_CLEANUP");
    private static final List<String> NO_CLEANUP = List.of("DATA_REORGANIZATION");

    @KebabCase
    record Metadata(
            String etag,
            TableType tableType,
            UUID tableUuid,
            String location,
            long createdTime,
            long updatedTime,
            @JsonRawValue String columns,
            List<String> partitionColumns,
            @Nullable String comment,
            Map<String, String> properties,
            @Nullable Long lastCommitVersion,
            @Nullable Long lastCommitTimestampMs) {}

    @KebabCase
    record Commit(long version, long timestamp, String fileName, long fileSize, long fileModificationTimestamp) {}

    record UniformReply(Iceberg iceberg) {}

    @KebabCase
    record Iceberg(
            String metadataLocation,
            long convertedDeltaVersion,
            long convertedDeltaTimestamp,
            @Nullable Long baseConvertedDeltaVersion) {}

    static TableReply of(TableState table) {
        LogState log = table.log();
        Uniform uniform = log.uniform();
        return new TableReply(
                metadata(table),
                table.isManaged() ? newestFirst(log.unpublished()) : null,
                uniform == null
                        ? null
                        : new UniformReply(new Iceberg(
                                uniform.metadataLocation().toString(),
                                uniform.convertedVersion(),
                                uniform.convertedTimestamp(),
                                uniform.baseConvertedVersion())),
                table.isManaged() ? log.latest().version() : null,
                log.isHistoryNeeded() ? NO_CLEANUP : ALL_MAINTENANCE);
    }

    private static Metadata metadata(TableState table) {
        TableMetadata metadata = table.metadata();
        LogPoint lastChange = table.log().lastMetadataChange();
        return new Metadata(
                table.etag(),
                table.storage().type(),
                table.id(),
                table.location().toString(),
                table.created().at(),
                table.updated().at(),
                metadata.columns().json(),
                metadata.partitionColumns(),
                metadata.comment(),
                table.allProperties(),
                lastChange == null ? null : lastChange.version(),
                lastChange == null ? null : lastChange.timestamp());
    }

    private static List<Commit> newestFirst(List<StagedCommit> oldestFirst) {
        List<Commit> commits = new ArrayList<>();
        oldestFirst.forEach(commit -> commits.add(new Commit(
                commit.version(),
                commit.timestamp(),
                commit.fileName(),
                commit.fileSize(),
                commit.fileModificationTimestamp())));
        Collections.reverse(commits);
        return commits;
    }
}
