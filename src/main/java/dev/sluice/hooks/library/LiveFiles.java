package dev.sluice.hooks.library;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.hooks.lua.Deadline;
import dev.sluice.log.read.SnapshotActions;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.HivePartitions;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The live files of a table version, by {@code col=value/file}.
 *
 * @param caveat why reading just these files would give wrong rows, if it would
 */
record LiveFiles(
        NavigableMap<String, LiveFiles.File> all, @Nullable String caveat) {
    private static final int MAX_FILES = 100_000;
    private static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";
    /** {@code path} is decoded, and is relative to the table unless it has a scheme. */
    record File(String path, boolean absolute, long size, long modifiedAt, String deletionVector) {
        Location location(Location table) {
            return absolute ? Location.parseUri(path.replace("%", "%25")) : table.child(path);
        }

        String address(Location table) {
            return absolute ? path : table.scheme() + "://" + table.bucket() + "/" + table.key() + "/" + path;
        }
    }

    NavigableMap<String, File> asPlainParquet() {
        if (caveat != null) {
            throw misleading(caveat);
        }
        return all;
    }

    static LiveFiles of(SnapshotActions version, Deadline deadline) {
        JsonNode metadata = version.metadata();
        JsonNode columns = Json.read(metadata.path("schemaString").asText(), JsonNode.class)
                .path("fields");
        Map<String, String> logicalNames = new HashMap<>();
        columns.forEach(column ->
                logicalNames.put(physicalName(column), column.path("name").asText()));
        HivePartitions partitions = new HivePartitions(metadata.path("partitionColumns")
                .valueStream()
                .map(JsonNode::asText)
                .toList());
        NavigableMap<String, File> files = new TreeMap<>();
        try (Stream<ObjectNode> adds = version.files()) {
            adds.forEach(add -> {
                if (files.size() >= MAX_FILES || deadline.hasPassed()) {
                    throw CatalogException.invalid("the table has more files than a hook can list (at most " + MAX_FILES
                            + ", within its timeout)");
                }
                File file = file(add);
                String name = file.path().substring(file.path().lastIndexOf('/') + 1);
                ObjectNode values = Json.object();
                add.path("partitionValues")
                        .forEachEntry((key, value) -> values.set(logicalNames.getOrDefault(key, key), value));
                String folder = partitions.folderTakingAbsentAsNull(add.set("partitionValues", values));
                if (files.put(folder + name, file) != null) {
                    throw misleading("two files of one partition are named " + Text.quote(name));
                }
            });
        }
        return new LiveFiles(files, caveat(columns, files.values()));
    }

    private static @Nullable String caveat(JsonNode columns, Collection<File> files) {
        if (files.stream().anyMatch(file -> !file.deletionVector().isEmpty())) {
            return "some of their rows are deleted (deletion vectors)";
        }
        return withNested(columns)
                .filter(field -> !physicalName(field).equals(field.path("name").asText()))
                .map(field -> "its column " + Text.quote(field.path("name").asText())
                        + " has another name in the files (column mapping)")
                .findFirst()
                .orElse(null);
    }

    private static String physicalName(JsonNode field) {
        return field.path("metadata")
                .path(PHYSICAL_NAME)
                .asText(field.path("name").asText());
    }

    private static Stream<JsonNode> withNested(JsonNode fields) {
        return fields.valueStream()
                .flatMap(field -> Stream.concat(
                        Stream.of(field),
                        field.path("type").findValues("fields").stream().flatMap(LiveFiles::withNested)));
    }

    private static File file(JsonNode add) {
        String written = add.path("path").asText();
        try {
            String path = URLDecoder.decode(written.replace("+", "%2B"), StandardCharsets.UTF_8);
            return new File(
                    path,
                    written.matches("(?s)([A-Za-z][A-Za-z0-9+.-]*:)?/.*"),
                    add.path("size").asLong(),
                    add.path("modificationTime").asLong(),
                    add.hasNonNull("deletionVector") ? add.get("deletionVector").toString() : "");
        } catch (IllegalArgumentException e) {
            throw ErrorKind.INVALID_VALUE.error("the log holds the malformed path " + Text.quote(written), e);
        }
    }

    private static CatalogException misleading(String reason) {
        return CatalogException.invalid("a list of this table's files would mislead: " + reason);
    }
}
