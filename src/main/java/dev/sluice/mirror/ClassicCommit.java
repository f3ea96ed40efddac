package dev.sluice.mirror;

import dev.sluice.model.Location;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.StatedMetadata;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableUpdate;
import dev.sluice.model.Uniform;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A commit, a report of publishing, or both, as a classic client sends them.
 *
 * @param announced what the client says of the metadata, given the table's current metadata
 */
public record ClassicCommit(
        UUID tableId,
        Location tableUri,
        @Nullable StagedCommit commit,
        @Nullable Uniform uniform,
        @Nullable Long publishedVersion,
        Function<TableMetadata, StatedMetadata> announced) {

    TableUpdate asUpdate(@Nullable StagedCommit proposed, MetadataEdit edit) {
        return new TableUpdate(tableId, null, edit, proposed, uniform, publishedVersion, null);
    }
}
