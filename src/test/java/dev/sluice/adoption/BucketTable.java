package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.kernel.StoreEngine;
import dev.sluice.log.kernel.StoreFileIo;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogReplay;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.maintenance.TestRuns;
import dev.sluice.model.Location;
import dev.sluice.model.LogPoint;
import dev.sluice.model.LogState;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.testing.Api;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import io.delta.kernel.Table;
import io.delta.kernel.engine.Engine;
import io.restassured.response.Response;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** A Delta table in an object store, with a writer by path that overwrites whatever it finds. */
record BucketTable(TestTable table, ObjectStore store) {
    static final String LATE_FILE = "late.parquet";
    static final JsonNode MERGE = object("commitInfo", object("operation", "MERGE"));
    static final JsonNode APPEND = object("commitInfo", object("isBlindAppend", true));
    static final JsonNode REMOVE_OLD = removal("old.parquet");

    static ObjectNode removal(String name) {
        return object("remove", LogActions.add(name, 4).get("add"));
    }

    /** At version 0, and without rows. */
    static BucketTable register(TestSchema schema, ObjectStore store) {
        BucketTable orders = new BucketTable(schema.table(Api.uniqueName("orders")), store);
        orders.write(0, LogActions.legacyProtocol(), LogActions.metaData(Columns.standard(), object()));
        ok(schema.create(TestSchema.externalRequest(orders.table().name())
                .put("location", store.root().toString())));
        return orders;
    }

    Response post(String operation, Object... fields) {
        return table.schema().api().sluice().body(object(fields)).post(table.path() + "/" + operation);
    }

    /** By an owner who has stopped the writers, or believes so. */
    Response release() {
        return post("release", "writers-stopped", true);
    }

    Response setAside() {
        return post("release", "writers-stopped", true, "late-write", "SET_ASIDE");
    }

    Response keep() {
        return post("release", "writers-stopped", true, "late-write", "KEEP");
    }

    JsonNode newFile() {
        return newFile(LATE_FILE);
    }

    ObjectNode newFile(String name) {
        store.put(store.root().child(name), Content.of("rows"));
        return LogActions.add(name, 4);
    }

    /** Adopts it again to count them. */
    int liveFiles() {
        ok(post("adopt"));
        return ok(new TestRuns(table).health()).get("files").asInt();
    }

    /** In order. */
    List<String> livePaths() {
        long latest = new PublishedFiles(store).latestFrom(0).orElseThrow();
        LogPoint point = new LogPoint(latest, 0);
        List<String> paths = new ArrayList<>();
        new LogReplay(store, new LogState(point, List.of(), point, null, null, List.of()), latest)
                .forEachFile(file -> paths.add(file.path()));
        return paths.stream().sorted().toList();
    }

    void write(long version, JsonNode first, JsonNode... rest) {
        store.put(
                TableLayout.publishedCommit(store.root(), version), Content.of(LogActions.lines(first, List.of(rest))));
    }

    /** As if the watch had not looked since the write before it. */
    void overwriteUnseen(long version, JsonNode first, JsonNode... rest) {
        write(version, first, rest);
        for (SavedWrite saved : SavedWrite.find(store, version)) {
            store.delete(FileCopies.parentFolder(store).child(saved.name() + ".json"));
            saved.files().delete();
        }
    }

    /** A release without writers-stopped saves the write before it refuses. */
    void writeSeen(long version, JsonNode first, JsonNode... rest) {
        write(version, first, rest);
        assertThat(post("release").statusCode()).isEqualTo(400);
    }

    void delete(long version) {
        store.delete(TableLayout.publishedCommit(store.root(), version));
    }

    /** As a vacuum by path does with a file that it does not see in the log. */
    void vacuum(String name) {
        store.delete(store.root().child(name));
    }

    Location checkpointFile(long version) {
        return TableLayout.logFolder(store.root()).child(TableLayout.padded(version) + ".checkpoint.parquet");
    }

    void checkpoint(long version) throws IOException {
        Engine engine = new StoreEngine(store);
        Table.forPath(engine, StoreFileIo.path(store.root())).checkpoint(engine, version);
    }

    /** Writes a checkpoint of a version, and deletes the commits before it. */
    void checkpointAndClean(long version) throws IOException {
        checkpoint(version);
        LongStream.range(0, version).forEach(this::delete);
    }

    List<ObjectNode> actions(long version) {
        try (Actions actions = Actions.published(store, version)) {
            return actions.stream().toList();
        }
    }

    String operation(long version) {
        return new PublishedFiles(store).operation(version);
    }
}
