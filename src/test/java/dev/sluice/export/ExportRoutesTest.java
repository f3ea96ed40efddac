package dev.sluice.export;

import static dev.sluice.export.Changes.add;
import static dev.sluice.export.Changes.commit;
import static dev.sluice.export.Changes.remove;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.model.Location;
import dev.sluice.model.TableChange;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.Race;
import dev.sluice.testing.SqlStatements;
import dev.sluice.testing.TestExportRoots;
import dev.sluice.testing.TestSchema;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Making, watching and ending exports, and where they may lie. */
@QuarkusTest
class ExportRoutesTest {
    private final Api api = Api.local();
    private ManagedTable table;
    private TestExport export;

    @Inject
    Gate gate;

    @Inject
    DeltaBackend backend;

    @Inject
    ExportGauges gauges;

    @BeforeEach
    void createTable() {
        table = api.newSchema().managedTable("t");
        export = new TestExport(table, "Plain");
    }

    @Test
    void aRepeatedRequestSucceedsAndADifferentOneConflicts() {
        assertThat(Race.run(4, runner -> export.put("format", "delta").statusCode()))
                .containsOnly(200);
        assertRefused(new TestExport(table, "plain").put("format", "symlink"), 409, "AlreadyExistsException", "Plain");
        assertInvalid(new TestExport(table, "second").put("format", "symlink"), "already has an export beside it");

        assertThat(ok(api.sluice().get(table.path() + "/exports")).get("exports"))
                .singleElement()
                .matches(listed -> listed.get("name").asText().equals("Plain"));
        assertThat(export.current().location())
                .isEqualTo(Location.parse(table.location()).parent());
        assertThat(ok(table.load()).get("allowed-maintenance-operations")).hasSize(3);
    }

    @Test
    void badRequestsNameTheirFault() {
        assertInvalid(export.put(), "format");
        assertInvalid(export.put("format", "hudi"), "delta, symlink or iceberg");
        assertInvalid(export.put("format", "delta", "verison", 0), "verison");
        assertInvalid(export.put("format", "delta", "version", -1), "version");
        assertInvalid(export.put("format", "delta", "version", 1), "no version 1");
        assertInvalid(new TestExport(table, "a.b").put("format", "delta"), "name");
        assertInvalid(new TestExport(table.schema().externalTable("outside"), "e").put("format", "delta"), "managed");
        assertThat(export.get().statusCode()).isEqualTo(404);
        assertThat(export.delete().statusCode()).isEqualTo(404);
    }

    @Test
    void aLocationMustBeAnUnusedFolderBelowARoot() throws IOException {
        Path used = TestExportRoots.newFolder();
        Changes.write(used.resolve("deep/notes.txt"), "mine");
        Path link = Files.createSymbolicLink(TestExportRoots.newFolder(), used);
        Path external = TestExportRoots.newFolder();
        ok(table.schema().create(TestSchema.externalRequest("outside").put("location", external.toString())));

        assertInvalid(putAt(TestExportRoots.ON_DISK), "export root");
        assertInvalid(putAt(TestExportRoots.ON_DISK + "-sibling/x"), "export root");
        assertInvalid(putAt(TestExportRoots.ON_DISK + "/../x"), "export root");
        assertInvalid(putAt(table.location() + "/inside"), "managed tables");
        assertInvalid(putAt(used), "not empty");
        assertInvalid(putAt(used.resolve("deep/notes.txt")), "not empty");
        assertInvalid(putAt(used.resolve("deep/notes.txt/below")), "below the file");
        assertInvalid(putAt(used.resolve("x".repeat(256))), "255 bytes");
        assertInvalid(putAt(link.resolve("new")), "symbolic link");
        assertInvalid(putAt(external.resolve("inside")), "overlaps");
    }

    @Test
    void anExportsLocationIsClosedToOtherExportsTablesAndPathCredentials() {
        Path above = TestExportRoots.newFolder();
        Path location = above.resolve("export");
        ok(putAt(location));

        assertInvalid(
                new TestExport(table, "other").put("format", "symlink", "location", location + "/inside"), "overlaps");
        for (Path near : List.of(above, location, location.resolve("_delta_log"))) {
            assertInvalid(
                    table.schema().create(TestSchema.externalRequest("outside").put("location", near.toString())),
                    "overlaps");
            assertInvalid(
                    api.delta()
                            .queryParam("location", "file://" + near)
                            .queryParam("operation", "READ")
                            .get("/temporary-path-credentials"),
                    near.toString());
        }
    }

    @Test
    void aStorageRootCannotKeepItsTablesAtInsideOrAroundAnExport() {
        Path outer = TestExportRoots.newFolder();
        Path export = outer.resolve("tables/x/tables");
        ok(putAt(export));

        for (Path root : List.of(outer, export.getParent(), export)) {
            assertInvalid(
                    api.classic()
                            .body(object("name", Api.uniqueName("catalog"), "storage_root", root.toString()))
                            .post("/catalogs"),
                    "an export");
        }
    }

    @Test
    void aPinnedExportStaysPutAndHoldsBackCleanUp() throws IOException {
        commit(table, add("a%20b"));
        commit(table, remove("a%20b"), add("c"));
        assertInvalid(export.put("format", "delta", "version", 1), "lacks 1 of its files", "a b");
        Changes.write(Changes.folder(table).resolve("a b"), "rows");

        ok(export.put("format", "delta", "version", 1));
        table.commit();

        assertThat(export.awaitState("PINNED").get("exported-version").asLong()).isEqualTo(1);
        assertThat(Changes.livePaths(export.location())).containsExactly("_table/a%20b");
        assertThat(ok(table.load()).get("allowed-maintenance-operations")).isEqualTo(array("DATA_REORGANIZATION"));
        export.delete().then().statusCode(204);
        assertThat(ok(table.load()).get("allowed-maintenance-operations")).hasSize(3);
    }

    @Test
    void deletingAnExportLeavesTheTableAsItWas() throws IOException {
        Changes.write(Changes.folder(table).resolve("ab").resolve(Changes.VECTOR_FILE), "bitmap");
        commit(table, Changes.withVector(add("f"), "u"));
        await().until(() -> ok(table.load()).get("commits").isEmpty());
        Path folder = Changes.folder(table).getParent();
        Map<String, String> before = Changes.contents(folder);

        for (String format : List.of("delta", "symlink")) {
            ok(export.put("format", format));
            export.awaitState(format.equals("delta") ? "CURRENT" : "STOPPED");
            export.delete().then().statusCode(204);
            assertThat(Changes.contents(folder)).isEqualTo(before);
        }
    }

    @Test
    void aDropEndsExportsEvenIfTheTableIsRestoredAtOnce() {
        ok(putAt(TestExportRoots.newFolder()));
        Path log = export.current().folder().resolve("_delta_log");

        table.delete().then().statusCode(204);
        ok(api.sluice().post("/dropped-tables/{id}/restore", table.id()));

        assertThat(ok(api.sluice().get(table.path() + "/exports")).findValuesAsText("state"))
                .isSubsetOf("REMOVING");
        await().until(() -> export.get().statusCode() == 404);
        assertThat(log).doesNotExist();
    }

    @Test
    void anExportFollowsARenamedTable() {
        ok(export.put("format", "delta"));
        table.rename("u").then().statusCode(204);
        table.named("u").commit();

        assertThat(new TestExport(table.named("u"), "plain")
                        .awaitState("CURRENT")
                        .get("exported-version")
                        .asLong())
                .isEqualTo(1);
    }

    @Test
    void aChangeThatDidNotSeeANewExportLosesItsSwap() {
        Permit<DeltaAction.WriteTable> inFlight = gate.admit(
                Caller.ANONYMOUS, new DeltaAction.WriteTable(Target.TableId.active(UUID.fromString(table.id()))));
        ok(export.put("format", "delta"));

        assertThat(backend.swap(inFlight, new TableChange(inFlight.table(), inFlight.table(), null), List.of()))
                .isFalse();
    }

    @Test
    void exportsAddNoStatementToALoadOrACommit() {
        ok(export.put("format", "delta"));
        Proposal proposal = table.propose();

        assertThat(SqlStatements.during(table::load)).isEqualTo(1);
        assertThat(SqlStatements.during(() -> ok(proposal.send()))).isEqualTo(2);
    }

    @Test
    void aFailureShowsInTheStatusAndTheMetricsAndPassesByItself() throws IOException {
        Path obstacle =
                Changes.write(Changes.folder(table).resolveSibling("_delta_log"), "a file where the folder belongs");
        ok(export.put("format", "delta"));
        table.commit();

        assertThat(export.awaitState("FAILING").get("last-error").asText()).contains("_delta_log");
        gauges.run();
        assertThat(RestAssured.get("/q/metrics").asString())
                .containsPattern("sluice_export_lag_versions\\{export=\"Plain\",table_id=\"" + table.id() + "\",?} 2.0")
                .containsPattern("sluice_exports\\{state=\"FAILING\",?} [1-9]");

        Files.delete(obstacle);
        assertThat(export.awaitState("CURRENT").has("last-error")).isFalse();
    }

    private Response putAt(Object location) {
        return export.put("format", "delta", "location", location.toString());
    }
}
