package dev.sluice.log.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.LogPoint;
import dev.sluice.model.Protocol;
import dev.sluice.model.StatedMetadata;
import java.util.Map;
import java.util.Objects;

/**
 * What a writer must know of a log to add its next version.
 *
 * @param latest has the in-commit timestamp if those are switched on, and otherwise the time of the commit file
 * @param metaData the action as the log spells it, with any fields that are unknown here
 * @param stated the whole of the metadata
 */
public record LogHead(LogPoint latest, ObjectNode metaData, StatedMetadata stated) {
    public static final String IN_COMMIT_TIMESTAMPS = "delta.enableInCommitTimestamps";

    public Protocol protocol() {
        return Objects.requireNonNull(stated.protocol());
    }

    public Map<String, String> properties() {
        return Objects.requireNonNull(stated.properties());
    }

    public boolean isCatalogManaged() {
        return protocol().writerFeatures().contains("catalogManaged");
    }

    public boolean hasInCommitTimestamps() {
        return hasInCommitTimestamps(stated);
    }

    static boolean hasInCommitTimestamps(StatedMetadata stated) {
        return Objects.requireNonNull(stated.protocol()).writerFeatures().contains("inCommitTimestamp")
                && Boolean.parseBoolean(
                        Objects.requireNonNull(stated.properties()).get(IN_COMMIT_TIMESTAMPS));
    }
}
