package dev.sluice.export;

import static dev.sluice.export.Changes.withVector;
import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.UncheckedCommits;
import dev.sluice.testing.Updates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Writes random commits to a table that starts partitioned by region: mostly common ones, and some that only a careless writer would. */
final class RandomHistory {
    private static final List<String> REGIONS = List.of("a", "b", "c/%", "", "é");

    private record DataFile(String path, String region) {}

    private final ManagedTable table;
    private final Random random;
    private final List<DataFile> live = new ArrayList<>();
    private final List<DataFile> withVectors = new ArrayList<>();
    private final List<JsonNode> actions = new ArrayList<>();
    private final List<JsonNode> updates = new ArrayList<>();
    private boolean partitioned = true;
    private int written;

    RandomHistory(ManagedTable table, Random random) {
        this.table = table;
        this.random = random;
    }

    boolean hasVectors() {
        return !withVectors.isEmpty();
    }

    void commit() {
        if (hasVectors()) {
            actions.add(withVector(remove(withVectors.remove(0)), "i"));
        } else if (live.isEmpty() || random.nextInt(3) == 0) {
            append();
            append();
        } else {
            change(live.get(random.nextInt(live.size())));
        }
        Collections.shuffle(actions, random);
        UncheckedCommits.ratify(table.propose(object(), List.copyOf(actions), updates.toArray(JsonNode[]::new)));
        actions.clear();
        updates.clear();
    }

    private void change(DataFile file) {
        switch (random.nextInt(20)) {
            case 0, 1, 2 -> empty(file.region());
            case 3, 4, 5 -> compact(file.region());
            case 6, 7 -> actions.add(add(file));
            case 8 -> actions.addAll(List.of(remove(file), add(file)));
            case 9 -> {
                live.remove(file);
                actions.add(object("remove", object("path", file.path(), "dataChange", true)));
            }
            case 10 -> {
                live.remove(file);
                withVectors.add(file);
                actions.addAll(List.of(remove(file), withVector(add(file), "i")));
            }
            case 11 -> actions.add(remove(respelled(file)));
            case 12 -> create(respelled(file));
            case 13 -> replace();
            default -> delete(file);
        }
    }

    private void append() {
        create(newFile(REGIONS.get(random.nextInt(REGIONS.size()))));
    }

    private void compact(String region) {
        empty(region);
        create(newFile(region));
        actions.forEach(action -> ((ObjectNode) action.elements().next()).put("dataChange", false));
    }

    private void replace() {
        REGIONS.forEach(this::empty);
        partitioned = !partitioned;
        updates.add(partitioned ? Updates.setPartitionColumns("region") : Updates.setPartitionColumns());
        append();
    }

    private void empty(String region) {
        live.stream().filter(file -> file.region().equals(region)).toList().forEach(this::delete);
    }

    private DataFile newFile(String region) {
        return new DataFile("f%20" + written++, region);
    }

    private static DataFile respelled(DataFile file) {
        return new DataFile(
                file.path().startsWith("f")
                        ? file.path().replace("f", "%66")
                        : file.path().replace("%66", "f"),
                file.region());
    }

    private void create(DataFile file) {
        live.add(file);
        actions.add(add(file));
    }

    private void delete(DataFile file) {
        live.remove(file);
        actions.add(remove(file));
    }

    private ObjectNode add(DataFile file) {
        return Changes.add(file.path(), partitionValues(file));
    }

    private ObjectNode remove(DataFile file) {
        return Changes.remove(file.path(), partitionValues(file));
    }

    private Object[] partitionValues(DataFile file) {
        return partitioned ? new Object[] {"region", file.region()} : new Object[0];
    }
}
