package dev.sluice.testing;

import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The requirements and actions of a Delta v1 update. */
public final class Updates {
    private Updates() {}

    public static ObjectNode assertUuid(String id) {
        return object("type", "assert-table-uuid", "uuid", id);
    }

    public static ObjectNode assertEtag(String etag) {
        return object("type", "assert-etag", "etag", etag);
    }

    public static ObjectNode addCommit(JsonNode commit) {
        return object("action", "add-commit", "commit", commit);
    }

    public static ObjectNode backfilled(long version) {
        return object("action", "set-latest-backfilled-version", "latest-published-version", version);
    }

    public static ObjectNode setProperties(String... keysAndValues) {
        return object("action", "set-properties", "updates", object((Object[]) keysAndValues));
    }

    public static ObjectNode removeProperties(String... keys) {
        return object("action", "remove-properties", "removals", keys);
    }

    public static ObjectNode setProtocol(JsonNode protocol) {
        return object("action", "set-protocol", "protocol", protocol);
    }

    public static ObjectNode setColumns(JsonNode struct) {
        return object("action", "set-columns", "columns", struct);
    }

    public static ObjectNode setPartitionColumns(String... names) {
        return object("action", "set-partition-columns", "partition-columns", names);
    }

    public static ObjectNode setComment(String comment) {
        return object("action", "set-table-comment", "comment", comment);
    }

    public static ObjectNode setDomain(String domain, JsonNode configuration) {
        return object("action", "set-domain-metadata", "updates", object(domain, configuration));
    }

    public static ObjectNode removeDomains(String... domains) {
        return object("action", "remove-domain-metadata", "domains", domains);
    }

    public static ObjectNode snapshotVersion(long version, long timestamp) {
        return object("action", "update-metadata-snapshot-version")
                .put("last-commit-version", version)
                .put("last-commit-timestamp-ms", timestamp);
    }
}
