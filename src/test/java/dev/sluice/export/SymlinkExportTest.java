package dev.sluice.export;

import static dev.sluice.export.Changes.add;
import static dev.sluice.export.Changes.commit;
import static dev.sluice.export.Changes.remove;
import static dev.sluice.export.Changes.withVector;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Gate;
import dev.sluice.export.symlink.ManifestChecks;
import dev.sluice.export.symlink.ManifestDigest;
import dev.sluice.export.symlink.ManifestLedger;
import dev.sluice.testing.Api;
import dev.sluice.testing.Columns;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SymlinkExportTest {
    private ManagedTable table;
    private TestExport export;

    @Inject
    Gate gate;

    @Inject
    ExportLedger exports;

    @Inject
    ManifestLedger ledger;

    @Inject
    ManifestChecks checks;

    @BeforeEach
    void exportTable() {
        table = Changes.partitioned(Api.local().newSchema(), "t");
        export = TestExport.create(table, "hive", "format", "symlink").current();
    }

    @Test
    void onlyTouchedPartitionsAreRewrittenAndEmptiedOnesGo() throws IOException {
        commit(
                table,
                add("x/a%20b+%2525", "region", "a/b%"),
                add("n1", "region", null),
                add("n2", "region", ""),
                add("e", "region", "emptied"));
        assertThat(manifests())
                .isEqualTo(Map.of(
                        "region=a%2Fb%25/manifest", lines("x/a b+%25"),
                        "region=__HIVE_DEFAULT_PARTITION__/manifest", lines("n1", "n2"),
                        "region=emptied/manifest", lines("e")));
        Path untouched =
                Files.setLastModifiedTime(export.folder().resolve("region=a%2Fb%25/manifest"), FileTime.fromMillis(0));

        commit(table, remove("e", "region", "emptied"), remove("n1", "region", null));

        assertThat(manifests()).hasSize(2).containsEntry("region=__HIVE_DEFAULT_PARTITION__/manifest", lines("n2"));
        assertThat(Files.getLastModifiedTime(untouched).toMillis()).isZero();
    }

    @Test
    void aRemoveWithoutPartitionValuesAndANewPartitioningAreFollowed() throws IOException {
        commit(table, add("a", "region", "a"), add("b", "region", "b"));
        export.current();
        commit(table, object("remove", object("path", "a", "dataChange", true)));
        assertThat(manifests()).containsOnlyKeys("region=b/manifest");

        ok(table.propose(object(), List.of(remove("b", "region", "b"), add("c")), Updates.setPartitionColumns())
                .send());
        assertThat(manifests()).isEqualTo(Map.of("manifest", lines("c")));

        commit(table, remove("c"));
        assertThat(manifests()).isEqualTo(Map.of("manifest", ""));
    }

    @Test
    void aDeletionVectorStopsTheExportUntilItsFileIsRewritten() throws IOException {
        commit(table, add("a", "region", "a"));
        export.current();
        commit(table, add("b", "region", "b"), remove("a", "region", "a"), withVector(add("a", "region", "a"), "i"));

        assertThat(export.awaitState("STOPPED").get("last-error").asText()).contains("deletion vectors");
        assertThat(Changes.contents(export.folder())).isEqualTo(Map.of("region=a/manifest", lines("a")));

        commit(table, withVector(remove("a", "region", "a"), "i"), add("a2", "region", "a"));
        assertThat(manifests()).isEqualTo(Map.of("region=a/manifest", lines("a2"), "region=b/manifest", lines("b")));
    }

    @Test
    void mappedColumnsStopTheExport() {
        ObjectNode protocol = table.protocolWith("columnMapping");
        protocol.withArrayProperty("reader-features").add("columnMapping");
        JsonNode region = Columns.field("region", "string")
                .set("metadata", object("delta.columnMapping.id", 1, "delta.columnMapping.physicalName", "region"));
        JsonNode id = Columns.field("id", "long")
                .set("metadata", object("delta.columnMapping.id", 2, "delta.columnMapping.physicalName", "col-2"));
        table.commit(
                Updates.setProtocol(protocol),
                Updates.setProperties("delta.columnMapping.mode", "name"),
                Updates.setColumns(Columns.struct(id, region)));

        assertThat(export.awaitState("STOPPED").get("last-error").asText()).contains("column mapping");
    }

    @Test
    void aLineBreakInAPathStopsTheExport() {
        commit(table, add("a%0Ab", "region", "a"));
        assertThat(export.awaitState("STOPPED").get("last-error").asText()).contains("line break");
    }

    @Test
    void aLostManifestComesBackWithTheNextCommit() throws IOException {
        commit(table, add("a", "region", "a"));
        Files.delete(export.current().folder().resolve("region=a/manifest"));

        commit(table, add("b", "region", "b"));
        assertThat(manifests()).isEqualTo(Map.of("region=a/manifest", lines("a"), "region=b/manifest", lines("b")));
    }

    @Test
    void aRepeatedRequestRestoresLostAndChangedManifestsAndDeletesStrays() throws IOException {
        commit(table, add("a", "region", "a"), add("b", "region", "b"));
        Map<String, String> whole = manifests();
        Files.delete(export.folder().resolve("region=a/manifest"));
        Changes.write(export.folder().resolve("region=b/manifest"), lines("x"));
        Changes.write(export.folder().resolve("region=c/manifest"), lines("c"));

        ok(export.put("format", "symlink"));

        await().ignoreExceptions().until(() -> manifests().equals(whole));
    }

    @Test
    void aCheckThatFallsDueRestoresALostManifestWithoutACommit() throws IOException {
        commit(table, add("a", "region", "a"));
        Path manifest = export.current().folder().resolve("region=a/manifest");
        Files.delete(manifest);
        ledger.requestCheck(exportId());

        checks.run();

        await().untilAsserted(() -> assertThat(manifest).hasContent(lines("a")));
        await().until(() -> ledger.checkDueSince(exportId()).isEmpty());
    }

    @Test
    void aCheckFindsAFileThatWasAddedAgainToAnotherPartition() throws IOException {
        commit(table, add("a", "region", "a"));
        export.current();
        commit(table, add("a", "region", "b"));
        export.current();

        ok(export.put("format", "symlink"));

        await().ignoreExceptions().until(() -> manifests().equals(Map.of("region=b/manifest", lines("a"))));
    }

    @Test
    void aCheckThatIsRequestedDuringAnotherStaysDue() {
        // No worker checks a Delta export, so none takes this test's turn.
        table = Changes.partitioned(table.schema(), "other");
        TestExport.beside(table);
        UUID id = exportId();
        Instant running = ledger.checkDueSince(id).orElseThrow();

        ledger.requestCheck(id);
        ledger.finishCheck(id, running, Duration.ofHours(1));

        ledger.finishCheck(id, ledger.checkDueSince(id).orElseThrow(), Duration.ofHours(1));
        assertThat(ledger.checkDueSince(id)).isEmpty();
    }

    @Test
    void digestsMoveWithTheCursorAndGoWithTheExport() {
        commit(table, add("a", "region", "é"), add("b", "region", "b"));
        export.current();
        UUID id = exportId();
        Export stale = exports.find(id).orElseThrow();
        commit(table, add("a2", "region", "é"), remove("b", "region", "b"));
        export.current();

        assertThat(ledger.move(stale, stale.cursor(), Map.of(), Set.of("region=é/")))
                .isFalse();

        ManifestDigest digest = ManifestDigest.of(lines("a", "a2").getBytes(StandardCharsets.UTF_8));
        assertThat(ledger.digests(id)).isEqualTo(Map.of("region=é/", digest));
        assertThat(ledger.digest(id, "region=é/")).contains(digest);
        export.delete().then().statusCode(204);
        assertThat(ledger.digests(id)).isEmpty();
    }

    @Test
    void aValueTooLongForAFolderStopsTheExportUntilItsRowsAreGone() throws IOException {
        String value = "x".repeat(300);
        commit(table, add("a", "region", "a"), add("long", "region", value), add("b", "region", "b"));
        assertThat(export.awaitState("STOPPED").get("last-error").asText()).contains("255 bytes");
        assertThat(export.folder()).doesNotExist();

        commit(table, remove("long", "region", value));
        assertThat(manifests()).containsOnlyKeys("region=a/manifest", "region=b/manifest");
    }

    private UUID exportId() {
        return Changes.state(gate, table).log().exports().get(0).exportId();
    }

    private Map<String, String> manifests() throws IOException {
        return Changes.contents(export.current().folder());
    }

    private String lines(String... files) {
        return Stream.of(files)
                .map(file -> table.location() + "/" + file + "\n")
                .collect(Collectors.joining());
    }
}
