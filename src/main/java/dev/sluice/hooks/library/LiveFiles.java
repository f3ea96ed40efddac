package dev.sluice.hooks.library;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.hooks.lua.Deadline;
import dev.sluice.log.SnapshotActions;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.HivePartitions;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The live files of a table version as a plain folder of Parquet files, by {@code col=value/file}. */
final class LiveFiles {
    private static final int MOST_FILES = 100_000;
    private static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";
    /** {@code path} is decoded, and is relative to the table unless it has a scheme. */
    record File(String path, boolean absolute, long size, long modifiedAt) {
        Location location(Location table) {
            return absolute ? Location.parseUri(path.replace("%", "%25")) : table.child(path);
        }

        String address(Location table) {
            return absolute ? path : table.scheme() + "://" + table.bucket() + "/" + table.key() + "/" + path;
        }
    }

    private LiveFiles() {}

    /** Fails wherever reading just these files would give wrong rows. */
    static NavigableMap<String, File> of(SnapshotActions version, Deadline deadline) {
        JsonNode metadata = version.metadata();
        for (JsonNode field :
                Json.read(metadata.path("schemaString").asText(), JsonNode.class).findValues("fields").stream()
                        .flatMap(LiveFiles::withNested)
                        .toList()) {
            String name = field.path("name").asText();
            if (!field.path("metadata").path(PHYSICAL_NAME).asText(name).equals(name)) {
                throw misleading("its column " + Text.quote(name) + " has another name in the files (column mapping)");
            }
        }
        HivePartitions partitions = new HivePartitions(metadata.path("partitionColumns")
                .valueStream()
                .map(JsonNode::asText)
                .toList());
        NavigableMap<String, File> files = new TreeMap<>();
        try (Stream<ObjectNode> adds = version.files()) {
            adds.forEach(add -> {
                if (files.size() >= MOST_FILES || deadline.hasPassed()) {
                    throw CatalogException.invalid("the table has more files than a hook can list (at most "
                            + MOST_FILES + ", within its timeout)");
                }
                if (add.hasNonNull("deletionVector")) {
                    throw misleading("some of their rows are deleted (deletion vectors)");
                }
                File file = file(add);
                String name = file.path().substring(file.path().lastIndexOf('/') + 1);
                String folder = partitions.folderTakingAbsentAsNull(add);
                if (files.put(folder + name, file) != null) {
                    throw misleading("two files of one partition are named " + Text.quote(name));
                }
            });
        }
        return files;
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
                    add.path("modificationTime").asLong());
        } catch (IllegalArgumentException e) {
            throw ErrorKind.INVALID_VALUE.error("the log holds the malformed path " + Text.quote(written), e);
        }
    }

    private static CatalogException misleading(String reason) {
        return CatalogException.invalid("a list of this table's files would mislead: " + reason);
    }
}
