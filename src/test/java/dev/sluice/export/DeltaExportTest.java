package dev.sluice.export;

import static dev.sluice.export.Changes.VECTOR;
import static dev.sluice.export.Changes.VECTOR_FILE;
import static dev.sluice.export.Changes.add;
import static dev.sluice.export.Changes.commit;
import static dev.sluice.export.Changes.remove;
import static dev.sluice.export.Changes.withVector;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Json.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.write.CheckpointWriter;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.testing.Api;
import dev.sluice.testing.Columns;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Minio;
import dev.sluice.testing.S3Table;
import dev.sluice.testing.TestExportRoots;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rewrite rules. That real readers agree with them is shown by the Spark suite's ExportTest. */
@QuarkusTest
class DeltaExportTest {
    private final Api api = Api.local();
    private ManagedTable table;

    @Inject
    ObjectStores stores;

    @Inject
    CheckpointWriter checkpoints;

    @BeforeEach
    void createTable() {
        table = api.newSchema().managedTable("t");
    }

    @Test
    void pathsKeepTheirEncodingAndOtherFieldsSurvive() throws IOException {
        TestExport beside = TestExport.beside(table);
        TestExport elsewhere = elsewhere();
        String path = "r=a%20b+c%2525%c3%a9é/f.parquet";
        ObjectNode added = add(path, "r", null);
        added.withObjectProperty("add")
                .put("size", 9_007_199_254_740_993L)
                .put("future", "kept")
                .put("baseRowId", 4);
        commit(
                table,
                added,
                add(table.location() + "/absolute.parquet"),
                object(
                        "cdc",
                        object(
                                "path",
                                "_change_data/c.parquet",
                                "partitionValues",
                                object(),
                                "size",
                                1,
                                "dataChange",
                                false)),
                object("txn", object("appId", "a", "version", 1)));
        commit(table, remove(path));

        assertThat(beside.current().actions(1, "add").get(0))
                .isEqualTo(added.withObjectProperty("add")
                        .put("path", "_table/" + path)
                        .without("baseRowId"));
        assertThat(beside.actions(1, "cdc").get(0).get("path").asText()).isEqualTo("_table/_change_data/c.parquet");
        assertThat(beside.commitFile(1))
                .content()
                .startsWith("{\"commitInfo\"")
                .doesNotContain("\"txn\"", "protocol", "metaData");
        assertThat(Changes.livePaths(beside.location())).containsExactly("_table/absolute.parquet");
        assertThat(elsewhere.current().actions(2, "remove").get(0).get("path").asText())
                .isEqualTo(table.location() + "/" + path);
    }

    @Test
    void theHeaderHoldsNothingOfTheCatalogAndGuardsAgainstWriters() throws IOException {
        TestExport export = TestExport.beside(table).current();

        assertThat(export.actions(0, "protocol"))
                .containsExactly(object(
                        "minReaderVersion",
                        1,
                        "minWriterVersion",
                        7,
                        "writerFeatures",
                        array("inCommitTimestamp", "sluiceReadOnlyExport")));
        JsonNode metadata = export.actions(0, "metaData").get(0);
        assertThat(metadata.get("configuration")).isEqualTo(object("delta.enableInCommitTimestamps", "true"));
        assertThat(table.log().published(0))
                .content()
                .doesNotContain(metadata.get("id").asText());
    }

    @Test
    void deletionVectorsAreDeclaredAtTheirFirstUseAndNeverWithdrawn() throws IOException {
        TestExport beside = TestExport.beside(table);
        TestExport elsewhere = elsewhere();
        Changes.write(Changes.folder(table).resolve("ab").resolve(VECTOR_FILE), "bitmap");
        commit(table, withVector(add("f"), "u"), withVector(add("g"), "i"));
        commit(table, withVector(remove("f"), "u"), withVector(remove("g"), "i"));

        assertThat(beside.awaitState("CURRENT").get("reader"))
                .isEqualTo(object("min-reader-version", 3, "features", array("deletionVectors")));
        assertThat(beside.actions(1, "protocol")).hasSize(1);
        assertThat(beside.actions(2, "protocol")).isEmpty();
        assertThat(beside.actions(1, "add"))
                .map(file -> file.at("/deletionVector/pathOrInlineDv").asText())
                .containsExactly("dv" + VECTOR.substring(2), Changes.INLINE_VECTOR);
        assertThat(beside.folder().resolve("dv").resolve(VECTOR_FILE)).hasContent("bitmap");
        assertThat(elsewhere
                        .current()
                        .actions(1, "add")
                        .get(0)
                        .at("/deletionVector/pathOrInlineDv")
                        .asText())
                .isEqualTo(table.location() + "/ab/" + VECTOR_FILE);
        assertThat(Changes.livePaths(beside.location())).isEmpty();
        assertThat(Changes.livePaths(elsewhere.location())).isEmpty();
        assertThat(elsewhere().awaitState("CURRENT").at("/reader/features"))
                .as("a new start")
                .isEmpty();
    }

    @Test
    void columnMappingIsDeclaredOnlyOnceAStoredNameDiffers() throws IOException {
        TestExport export = TestExport.beside(table);
        table.commit(
                Updates.setProtocol(protocolWith("columnMapping")),
                Updates.setProperties("delta.columnMapping.mode", "name"),
                Updates.setColumns(mapped("id", "id")));
        assertThat(export.awaitState("CURRENT").at("/reader/features")).isEmpty();
        assertThat(export.commitFile(1)).content().doesNotContain("columnMapping");

        table.commit(Updates.setColumns(mapped("renamed", "id")));

        assertThat(export.awaitState("CURRENT").get("reader"))
                .isEqualTo(object("min-reader-version", 2, "features", array("columnMapping")));
        assertThat(export.commitFile(2)).content().contains("physicalName", "\"delta.columnMapping.mode\":\"name\"");
    }

    @Test
    void anUnknownReaderFeatureOrVectorTypeStopsTheExportAtItsLastGoodVersion() {
        TestExport export = TestExport.beside(table).current();
        table.commit(Updates.setProtocol(protocolWith("teleportation")));
        assertStoppedAtZero(export, "teleportation");

        table = table.schema().managedTable("other");
        export = TestExport.beside(table).current();
        Changes.commitUnchecked(table, withVector(add("f"), "z"));
        assertStoppedAtZero(export, "storage type 'z'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../other/_table/f", "a/%2E%2E/%2e%2e/f", "/data/f", "s3://elsewhere/f", "100%"})
    void aPathThatIsNotInsideTheTableStopsTheExport(String path) {
        TestExport export = TestExport.beside(table).current();
        Changes.commitUnchecked(table, add(path));
        assertStoppedAtZero(export, path);
    }

    @Test
    void aLateExportStartsFromACheckpointAndWritesItsOwn() throws IOException {
        commit(table, add("old"), add("gone"));
        commit(table, remove("gone"));
        TestExport export = TestExport.beside(table).current();
        assertThat(Changes.contents(export.folder().resolve("_delta_log")))
                .containsOnlyKeys(
                        "00000000000000000002.checkpoint.parquet", "00000000000000000002.json", "_last_checkpoint");

        IntStream.rangeClosed(3, 51).forEach(version -> commit(table, add("f" + version)));

        export.current();
        assertThat(export.folder().resolve("_delta_log/_last_checkpoint")).hasContent("{\"version\":50,\"size\":51}");
        Files.delete(export.commitFile(49));
        assertThat(Changes.livePaths(export.location())).hasSize(50).contains("_table/old", "_table/f3", "_table/f51");
    }

    @Test
    void aStrangersCommitStopsTheExportWhichStartsAnewIfCleanUpOvertakesIt() throws IOException {
        TestExport export = TestExport.beside(table).current();
        Path foreign = Changes.write(export.commitFile(1), "{}");
        Changes.write(Changes.folder(table).resolve("f"), "rows");
        commit(table, add("f"));
        assertStoppedAtZero(export, "Something else has written");
        table.commit();
        await().until(() -> ok(table.load()).get("commits").isEmpty());
        Location source = Location.parse(table.location());
        List<ObjectNode> state = new ArrayList<>(List.of(add("f")));
        Files.readAllLines(table.log().published(0)).stream()
                .skip(1)
                .forEach(line -> state.add((ObjectNode) parse(line)));
        checkpoints.write(
                stores.open(source),
                source.child("_delta_log/00000000000000000002.checkpoint.parquet"),
                state.iterator());
        Files.delete(table.log().published(0));
        Files.delete(table.log().published(1));

        ok(export.put("format", "delta"));

        assertThat(export.awaitState("CURRENT").get("first-version").asLong()).isEqualTo(2);
        assertThat(foreign).doesNotExist();
        assertThat(Changes.livePaths(export.location())).containsExactly("_table/f");
    }

    @Test
    void anExportWhoseLogWasDeletedIsWrittenAgain() throws IOException {
        TestExport export = TestExport.beside(table).current();
        Files.delete(export.commitFile(0));
        Changes.write(Changes.folder(table).resolve("f"), "rows");
        commit(table, add("f"));

        assertThat(Changes.livePaths(export.current().location())).containsExactly("_table/f");
    }

    @Test
    void bothFormatsFollowATableOnS3() throws IOException {
        try (S3Table onS3 = new S3Table(S3Table.schemaAt(api, Minio.shared().newFolder()), "t")) {
            TestExport beside = TestExport.beside(onS3);
            S3Table.Staged staged = onS3.stage(1);
            String content = staged.content() + add("a%20b.parquet") + "\n";
            onS3.put(
                    "_delta_log/_staged_commits/"
                            + staged.commit().get("file-name").asText(),
                    content);
            staged.commit().put("file-size", content.length());
            ok(onS3.propose(staged));
            TestExport late = TestExport.create(
                    onS3, "late", "format", "delta", "location", TestExportRoots.ON_S3 + "/" + Api.uniqueName("delta"));
            TestExport hive = TestExport.create(
                    onS3,
                    "hive",
                    "format",
                    "symlink",
                    "location",
                    TestExportRoots.ON_S3 + "/" + Api.uniqueName("hive"));

            assertThat(Changes.livePaths(stores, beside.current().location())).containsExactly("_table/a%20b.parquet");
            assertThat(Changes.livePaths(stores, late.current().location()))
                    .containsExactly(onS3.location() + "/a%20b.parquet");
            Location manifests = hive.current().location();
            try (InputStream manifest = stores.open(manifests).read(manifests.child("manifest"))) {
                assertThat(manifest).hasContent(onS3.location() + "/a b.parquet\n");
            }
            Location folder = beside.location();
            beside.delete().then().statusCode(204);
            try (Stream<ObjectStore.Entry> left = stores.open(folder).walk(folder)) {
                assertThat(left)
                        .isNotEmpty()
                        .allMatch(file -> folder.child("_table").contains(file.location())
                                || folder.child("_sluice_revision").equals(file.location()));
            }
        }
    }

    private TestExport elsewhere() {
        return TestExport.create(
                table,
                Api.uniqueName("export"),
                "format",
                "delta",
                "location",
                TestExportRoots.newFolder().toString());
    }

    private ObjectNode protocolWith(String readerFeature) {
        ObjectNode protocol = table.protocolWith(readerFeature);
        protocol.withArrayProperty("reader-features").add(readerFeature);
        return protocol;
    }

    private static JsonNode mapped(String name, String storedName) {
        return Columns.struct(Columns.field(name, "long")
                .<ObjectNode>set(
                        "metadata",
                        object("delta.columnMapping.id", 1, "delta.columnMapping.physicalName", storedName)));
    }

    private static void assertStoppedAtZero(TestExport export, String reason) {
        JsonNode status = export.awaitState("STOPPED");
        assertThat(status.get("last-error").asText()).contains(reason);
        assertThat(status.get("exported-version").asLong()).isZero();
        assertThat(status.get("lag").asLong()).isEqualTo(1);
        assertThat(ok(export.table().load()).get("allowed-maintenance-operations"))
                .isEqualTo(array("DATA_REORGANIZATION"));
    }
}
