package dev.sluice.faults;

import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Json;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.Updates;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** A table under test, with its history and what a writer needs to stage its commits. */
record Subject(ManagedTable table, long createdAt, JsonNode metaData, History history, Queue<StagedFile> staged) {
    record StagedFile(long version, String name) {}

    static Subject create(TestSchema schema, String name) throws IOException {
        ManagedTable table = schema.managedTable(name);
        JsonNode log = Json.parse(
                Files.readAllLines(table.log().published(0)).stream().collect(Collectors.joining(",", "[", "]")));
        return new Subject(
                table,
                log.findValue("inCommitTimestamp").asLong(),
                log.findValue("metaData"),
                new History(),
                new ConcurrentLinkedQueue<>());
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
        staged.add(
                new StagedFile(version, commit.at("/commit/file-name").asText().intern()));
        return mark == null
                ? table.updateRequest(commit)
                : table.updateRequest(commit, Updates.setProperties(History.MARK, mark));
    }

    /** For each version in the log from 1 on, the proposed file of that version whose bytes it has. */
    NavigableMap<Long, String> published() throws IOException {
        NavigableMap<Long, String> published = new TreeMap<>();
        try (DirectoryStream<Path> log =
                Files.newDirectoryStream(table.log().published(0).getParent(), "[0-9]*.json")) {
            for (Path file : log) {
                published.put(Long.parseLong(file.getFileName().toString().replace(".json", "")), "other bytes");
            }
        }
        published.remove(0L);
        // A commit can be published before its writer has a reply, so the history may not have it yet.
        for (StagedFile file : staged) {
            if (published.containsKey(file.version())
                    && Files.mismatch(
                                    table.log().published(file.version()),
                                    table.log().staged(file.name()))
                            < 0) {
                published.put(file.version(), file.name());
            }
        }
        return published;
    }
}
