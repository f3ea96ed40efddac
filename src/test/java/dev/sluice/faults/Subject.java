package dev.sluice.faults;

import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Json;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.Updates;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;

/** A table under test, with its history and what a writer needs to stage its commits. */
record Subject(ManagedTable table, long createdAt, JsonNode metaData, History history) {
    static Subject create(TestSchema schema, String name) throws IOException {
        ManagedTable table = schema.managedTable(name);
        JsonNode log = Json.parse(
                Files.readAllLines(table.log().published(0)).stream().collect(Collectors.joining(",", "[", "]")));
        return new Subject(
                table, log.findValue("inCommitTimestamp").asLong(), log.findValue("metaData"), new History());
    }

    /** Writes a staged file, and returns the request that proposes it. A mark makes it a change of the metadata. */
    ObjectNode stage(long version, String mark) {
        List<JsonNode> actions = List.of();
        if (mark != null) {
            ObjectNode changed = metaData.deepCopy();
            changed.withObjectProperty("configuration").put(History.MARK, mark);
            actions = List.of(object("metaData", changed));
        }
        JsonNode commit = Updates.addCommit(table.log().stage(version, createdAt + version, object(), actions));
        return mark == null
                ? table.updateRequest(commit)
                : table.updateRequest(commit, Updates.setProperties(History.MARK, mark));
    }
}
