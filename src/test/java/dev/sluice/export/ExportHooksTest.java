package dev.sluice.export;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.hooks.TestHooks;
import dev.sluice.model.Location;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Minio;
import dev.sluice.testing.TestExportRoots;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Exports under authentication, and from Lua. */
@QuarkusTest
@TestProfile(Authenticated.class)
class ExportHooksTest {
    private final Api admin = Authenticated.admin();
    private TestSchema lake;
    private TestHooks hooks;

    @BeforeEach
    void createSchema() {
        lake = admin.newSchema(admin.newCatalog(), "lake");
        hooks = TestHooks.of(lake);
    }

    @Test
    void theExamplesExportEveryNewManagedTable() throws IOException {
        hooks.save("delta", Files.readString(Path.of("examples/exports/export-delta.yaml")));
        hooks.save(
                "manifests",
                Files.readString(Path.of("examples/exports/export-manifests.yaml"))
                        .replace(TestExportRoots.ON_S3, TestExportRoots.ON_DISK.toString()));

        String outside = TestSchema.unusedLocation();
        ok(admin.classic()
                .body(object("name", Api.uniqueName("disk"), "url", outside))
                .post("/external-locations"));
        ok(lake.create(TestSchema.externalRequest("outside").put("location", outside + "/t")));
        ManagedTable table = lake.managedTable("orders");
        table.commit();

        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(hooks.runs(""))
                        .map(run -> run.get("status").asText())
                        .hasSize(4)
                        .containsOnly("completed"));
        assertThat(new TestExport(table, "delta").current().commitFile(1)).exists();
        assertThat(new TestExport(table, "symlink").current().folder())
                .isEqualTo(TestExportRoots.ON_DISK.resolve(table.id()));
    }

    @Test
    void lakeFsScriptsKeepTheirCalls() {
        ManagedTable table = lake.managedTable("orders");
        Path base = TestExportRoots.newFolder();

        String output = afterCommit(table, """
                local delta = require("lakefs/catalogexport/delta_exporter")
                local s3 = require("aws").s3_client("key", "secret", "region")
                local changed = delta.changed_table_defs({"orders.yaml", "other.yaml"})
                print(#changed, delta.export_delta_log(action, changed, s3.put_object, nil, "_lakefs_tables")["orders.yaml"].path)
                local result = require("lakefs/catalogexport/symlink_exporter").export_s3(s3, "_lakefs_tables/orders.yaml", action, {export_base_uri = "%s/"})
                print(result.location.key, delta.status({name = "symlink"}).format)
                """.formatted(base));

        assertThat(output)
                .isEqualTo("1\t%s\n%s/%s/lake/orders\tsymlink"
                        .formatted(
                                Location.parse(table.location()).parent(),
                                base.toString().substring(1),
                                lake.catalog()));
    }

    @Test
    void aDeltaExportComesWithItsTablesMetadata() {
        lake.stage("other").withProperty("tier", "gold").create();

        String output = afterCommit(lake.managedTable("orders"), """
                local json = require("encoding/json")
                local found = require("lakefs/catalogexport/delta_exporter").export_delta_log(action, {"orders", "other.yaml"})
                for _, value in pairs(found.orders.metadata) do assert(type(value) == "table" or #("" .. value) > 0) end
                print(#json.unmarshal(found.orders.metadata.schema_string).fields, found["other.yaml"].metadata.configuration.tier)
                """);

        assertThat(output).isEqualTo("2\tgold");
    }

    @Test
    void neitherAPreHookNorADryRunStartsAnExport() {
        ManagedTable table = lake.managedTable("orders");
        String script = "require('catalogexport/delta_exporter').export()";
        assertThat(hooks.evaluate(table, script)).contains("a dry run does not start");

        hooks.save("early", TestHooks.lua("pre-commit", script));
        assertInvalid(table.propose().send(), "only a post hook");
        assertThat(new TestExport(table, "delta").get().statusCode()).isEqualTo(404);
    }

    @Test
    void anAuthorWhoMayNotReadTheTableCannotExportIt() {
        ManagedTable table = lake.managedTable("orders");
        TestUser manager = TestUser.create(admin).reaching(lake, "MANAGE").grant("catalog", lake.catalog(), "MANAGE");
        hooks = TestHooks.of(lake.via(manager.api()));

        assertThat(afterCommit(table, "require('catalogexport/delta_exporter').export()"))
                .contains("needs SELECT");
        TestExport export = new TestExport(table.via(manager.api()), "delta");
        assertThat(export.put("format", "delta").statusCode()).isEqualTo(403);
        manager.grant("table", table.fullName(), "SELECT");
        ok(export.put("format", "delta"));
    }

    @Test
    void theS3ClientWorksBelowAnExportRootAndOutsideExports() {
        Minio.shared();
        ManagedTable table = lake.managedTable("orders");
        String folder = "exports/" + Api.uniqueName("hook");
        TestExport.create(table, "e", "format", "delta", "location", "s3://lake/" + folder + "/export");

        String output = afterCommit(table, """
                local s3, top = require("aws").s3_client(), "%s"
                local own = top .. "/own/"
                for _, key in ipairs({"a", "b", "deep/c"}) do s3.put_object("lake", own .. key, key) end
                s3.delete_object("lake", own .. "b")
                for _, entry in ipairs(s3.list_objects("lake", own).results) do print(entry.type, entry.key:sub(#own + 1)) end
                print(s3.get_object("lake", own .. "deep/c"))
                s3.delete_recursive("lake", own)
                print(s3.get_object("lake", own .. "a"))
                for _, key in ipairs({"elsewhere/x", "exports", own .. "../../../x", top, top .. "/export/_delta_log"}) do
                  print((pcall(s3.put_object, "lake", key, "x")), (pcall(s3.delete_recursive, "lake", key)))
                end
                """.formatted(folder));

        assertThat(output).isEqualTo("object\ta\nprefix\tdeep/\ndeep/c\ttrue\n\tfalse" + "\nfalse\tfalse".repeat(5));
    }

    @Test
    void anExportIntoAnExternalLocationNeedsTheRightToWriteThere() {
        Path above = TestExportRoots.newFolder();
        String landing = externalLocation(above + "/landing");
        TestUser user = TestUser.create(admin).reaching(lake, "CREATE TABLE");
        TestExport export = new TestExport(lake.via(user.api()).managedTable("orders"), "e");
        Object[] inside = {"format", "delta", "location", above + "/landing/orders"};

        assertInvalid(export.put("format", "delta", "location", above.toString()), "above an external location");
        user.grant("external_location", landing, "READ FILES");
        assertRefused(export.put(inside), 403, "PermissionDeniedException", "WRITE FILES");
        user.grant("external_location", landing, "WRITE FILES");
        ok(export.put(inside));
    }

    @Test
    void aHookHasOnlyItsAuthorsRightsOnAnExternalLocation() {
        String above = "exports/" + Api.uniqueName("hook");
        TestUser.create(admin).owning("external_location", externalLocation("s3://lake/" + above + "/landing"));

        String output = afterCommit(lake.managedTable("orders"), """
                local s3, above = require("aws").s3_client(), "%s"
                print(pcall(s3.get_object, "lake", above .. "/landing/x"))
                print(pcall(s3.put_object, "lake", above .. "/landing/x", "x"))
                print(pcall(s3.delete_recursive, "lake", above))
                require("catalogexport/delta_exporter").export({location = "s3://lake/" .. above .. "/landing/e"})
                """.formatted(above));

        assertThat(output).containsSubsequence("READ FILES", "READ FILES", "above an external location", "READ FILES");
    }

    private String externalLocation(String url) {
        String name = Api.uniqueName("landing");
        ok(admin.createCredential(name, "arn:aws:iam::123456789012:role/landing"));
        ok(admin.classic()
                .body(object("name", name, "url", url, "credential_name", name))
                .post("/external-locations"));
        return name;
    }

    /** What a post-commit script prints, then its error if it has one. */
    private String afterCommit(ManagedTable table, String script) {
        hooks.save("script", TestHooks.lua("post-commit", script));
        table.commit();
        await().atMost(Duration.ofSeconds(60))
                .until(() -> hooks.runs("").path(0).path("status").asText().matches("completed|failed"));
        JsonNode hook = hooks.awaitRun("").at("/hooks/0");
        return (hook.get("output").asText() + hook.path("error").asText()).strip();
    }
}
