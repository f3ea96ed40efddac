package dev.sluice.hooks.library;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.Json;
import dev.sluice.storage.ObjectStore;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One page of a listing in the form of S3's, picked from files that arrive in any order. */
final class ObjectPage {
    private static final int SIZE = 1_000;

    private final String prefix;
    private final String after;
    private final String delimiter;
    private final NavigableMap<String, JsonNode> entries = new TreeMap<>();
    private boolean truncated;

    ObjectPage(String prefix, String after, String delimiter) {
        this.prefix = prefix;
        this.after = after;
        this.delimiter = delimiter;
    }

    void offer(ObjectStore.Entry file) {
        String path = file.location().key();
        int cut = delimiter.isEmpty() ? -1 : path.indexOf(delimiter, prefix.length());
        String key = cut < 0 ? path : path.substring(0, cut + delimiter.length());
        if (!path.startsWith(prefix) || key.compareTo(after) <= 0) {
            return;
        }
        ObjectNode entry = Json.object().put("key", key).put("type", cut < 0 ? "object" : "prefix");
        if (cut < 0) {
            entry.put("size", file.size())
                    .put(
                            "last_modified",
                            Instant.ofEpochSecond(file.modifiedAt() / 1000).toString());
        }
        entries.put(key, entry);
        if (entries.size() > SIZE) {
            entries.pollLastEntry();
            truncated = true;
        }
    }

    JsonNode reply() {
        ObjectNode reply = Json.object()
                .put("is_truncated", truncated)
                .put("next_continuation_token", truncated ? entries.lastKey() : "");
        reply.putArray("results").addAll(entries.values());
        return reply;
    }
}
