package dev.sluice.export;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.Gate;
import dev.sluice.access.Target;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.SnapshotActions;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.storage.local.LocalDisk;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.UncheckedCommits;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** File actions for a test table's log. The data files themselves exist only where a test writes them. */
final class Changes {
    /** The example of the Delta protocol: a folder, and a UUID in Z85. */
    /** As long as 34 bytes are in Z85. */
    static final String INLINE_VECTOR = "0".repeat(45);

    static final String VECTOR = "ab^-aqEH.-t@S}K{vb[*k^";

    static final String VECTOR_FILE = "deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin";

    private Changes() {}

    static ObjectNode add(String path, Object... partitionValues) {
        return object(
                "add",
                object(
                        "path",
                        path,
                        "partitionValues",
                        object(partitionValues),
                        "size",
                        1,
                        "modificationTime",
                        1,
                        "dataChange",
                        true));
    }

    static ObjectNode remove(String path, Object... partitionValues) {
        return object(
                "remove",
                object(
                        "path",
                        path,
                        "partitionValues",
                        object(partitionValues),
                        "deletionTimestamp",
                        1,
                        "dataChange",
                        true));
    }

    static ObjectNode withVector(ObjectNode action, String storageType) {
        ((ObjectNode) action.elements().next())
                .put("stats", "{\"numRecords\":2}")
                .set(
                        "deletionVector",
                        object(
                                "storageType",
                                storageType,
                                "pathOrInlineDv",
                                storageType.equals("i") ? INLINE_VECTOR : VECTOR,
                                "offset",
                                1,
                                "sizeInBytes",
                                34,
                                "cardinality",
                                1));
        return action;
    }

    static void commit(ManagedTable table, JsonNode... actions) {
        ok(table.propose(object(), List.of(actions)).send());
    }

    static void commitUnchecked(ManagedTable table, JsonNode... actions) {
        UncheckedCommits.ratify(table.propose(object(), List.of(actions)));
    }

    /** The table as a worker finds it. */
    static TableState state(Gate gate, ManagedTable table) {
        return gate.admitSystem(new DeltaAction.ReadTable(Target.TableId.active(UUID.fromString(table.id()))))
                .orElseThrow()
                .table();
    }

    /** Adds files with statistics on 20 columns, 10,000 to a commit and spread evenly over the regions. */
    static void addMany(ManagedTable table, int count, int regions) {
        Random random = new Random(count);
        for (int first = 0; first < count; first += 10_000) {
            commit(
                    table,
                    IntStream.range(first, Math.min(count, first + 10_000))
                            .mapToObj(number -> {
                                ObjectNode stats = object("numRecords", 1000);
                                for (String kind : List.of("minValues", "maxValues", "nullCount")) {
                                    IntStream.range(0, 20)
                                            .forEach(column -> stats.withObjectProperty(kind)
                                                    .put("column" + column, random.nextInt(1_000_000)));
                                }
                                ObjectNode add = add(
                                        "region=" + number % regions + "/part-" + new UUID(random.nextLong(), number)
                                                + ".parquet",
                                        "region",
                                        "" + number % regions);
                                add.withObjectProperty("add").put("stats", stats.toString());
                                return add;
                            })
                            .toArray(JsonNode[]::new));
        }
    }

    static ManagedTable partitioned(TestSchema schema, String name) {
        StagedTable staged = schema.stage(name);
        staged.request().putArray("partition-columns").add("region");
        return staged.create();
    }

    static Path folder(TestTable table) {
        return Path.of(URI.create(table.location()));
    }

    static Path write(Path file, String content) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    /** Each file below a folder by its relative path, with its bytes as text. Drafts that a kill left behind are not among them. */
    static Map<String, String> contents(Path folder) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().startsWith(".sluice-"))
                    .toList()) {
                contents.put(folder.relativize(file).toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }

    static List<String> livePaths(Location localLog) {
        return livePaths(new ObjectStores(List.of(new LocalDisk())), localLog);
    }

    /** The paths that Delta Kernel finds live in the latest version of a plain log. */
    static List<String> livePaths(ObjectStores stores, Location log) {
        ObjectStore store = stores.openTable(log, UUID.randomUUID());
        try (Stream<ObjectNode> files = SnapshotActions.ofPlainLog(
                        store, log, LogFollower.open(store).version())
                .files()) {
            return files.map(add -> add.get("path").asText()).sorted().toList();
        }
    }
}
