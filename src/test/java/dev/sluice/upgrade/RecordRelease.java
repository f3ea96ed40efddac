package dev.sluice.upgrade;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.Updates;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Makes every kind of stored object through the API, and saves them for {@link UpgradeIT} with the replies that show them.
 * No build runs it; {@code src/test/upgrade/record} does.
 */
class RecordRelease {
    @AutoClose
    private final Installation installation = new Installation();

    private final Api admin = installation.admin;
    private final TestSchema schema = new TestSchema(admin, "lake", "sales");
    private final ObjectNode notes = object();
    private final List<String> shownAt = new ArrayList<>();

    @Test
    void record() throws IOException {
        installation.server.env("SLUICE_COMMITS_PUBLISH_DELAY", "P1D").start();
        namespaces();
        hooks();
        ManagedTable orders = managedTable();
        exports(orders);
        access();
        externalTables();
        unfinishedBusiness();

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(emptyTables())
                        .as("kinds of object that are missing")
                        .isEmpty());
        await().untilAsserted(() -> assertThat(
                        ok(admin.sluice().get("/catalogs/lake/runs")).get("runs"))
                .extracting(run -> run.get("status").asText())
                .containsExactly("completed", "completed"));
        shownAt.forEach(path ->
                notes.withObjectProperty("replies").set(path, ok(admin.request().get(path))));
        installation.server.stop();
        installation.save(Installation.RELEASES.resolve(System.getProperty("release")), notes);
    }

    private void namespaces() {
        ok(admin.createCredential("role", "arn:aws:iam::123456789012:role/lake"));
        ok(admin.classic()
                .body(object("name", "landing", "url", local("landing")))
                .post("/external-locations"));
        ok(admin.classic()
                .body(object("name", "lake", "comment", "Café 'Zoë'\n\\ 表", "properties", object("team", "data")))
                .post("/catalogs"));
        admin.newSchema("lake", "sales");
        ok(admin.classic()
                .body(object("catalog_name", "lake", "name", "Own_Root", "storage_root", local("landing/managed")))
                .post("/schemas"));
        show(
                Api.CLASSIC,
                "/metastore_summary",
                "/credentials/role",
                "/external-locations/landing",
                "/catalogs/lake",
                "/schemas/lake.sales",
                "/schemas/lake.own_root");
    }

    private void hooks() {
        put("/catalogs/lake/scripts/guard.lua", "text/plain", "error('orders must stay')");
        put("/catalogs/lake/actions/guard", "application/yaml", """
                on: {pre-drop-table: {tables: [orders]}}
                hooks: [{id: guard, type: lua, properties: {script_path: guard.lua}}]
                """);
        put("/catalogs/lake/actions/greet", "application/yaml", """
                on: {post-commit: {tables: [orders]}}
                hooks: [{id: greet, type: lua, properties: {script: "print('version ' .. action.version)"}}]
                """);
        show(Api.SLUICE, "/catalogs/lake/actions", "/catalogs/lake/scripts", "/catalogs/lake/runs");
    }

    private ManagedTable managedTable() {
        ManagedTable orders =
                schema.stage("orders").withWriterFeatures("domainMetadata").create();
        Proposal first = orders.propose(object(), List.of(LogActions.add("part-0.parquet", 1)));
        ok(first.send());
        first.publish();
        orders.commit(
                        Updates.setProperties("team", "sales"),
                        Updates.setComment("One row an order"),
                        Updates.setDomain("app", object("a", 1)))
                .publish();
        ok(orders.update(Updates.backfilled(2)));
        admin.delta()
                .body(object("table-id", orders.id(), "report", object("commit-report", object("num-files-added", 1))))
                .post(orders.path() + "/metrics")
                .then()
                .statusCode(204);

        notes.set("published-commit", first.request());
        show(Api.DELTA, orders.path());
        show(Api.CLASSIC, "/tables/" + orders.fullName());
        show(Api.SLUICE, orders.path() + "/metrics");
        return orders;
    }

    private void exports(ManagedTable table) {
        for (String format : List.of("delta", "symlink")) {
            String path = table.path() + "/exports/" + format;
            ObjectNode plan = object("format", format);
            ok(admin.sluice()
                    .body(format.equals("delta") ? plan : plan.put("location", local("exports/orders")))
                    .put(path));
            await().untilAsserted(() -> assertThat(
                            ok(admin.sluice().get(path)).get("state").asText())
                    .isEqualTo("CURRENT"));
            show(Api.SLUICE, path);
        }
    }

    private void access() {
        ok(admin.sluice()
                .body(object("name", "reader", "groups", array("analysts")))
                .post("/principals"));
        notes.set(
                "reader-token",
                ok(admin.sluice().body(object("comment", "reports")).post("/principals/reader/tokens"))
                        .get("token"));
        grant("catalog/lake", "analysts", "USE CATALOG", "USE SCHEMA");
        grant("table/lake.sales.orders", "reader", "SELECT");
        grant("external_location/landing", "analysts", "READ FILES");
        show(Api.SLUICE, "/principals/reader", "/principals/reader/tokens");
    }

    private void externalTables() throws IOException {
        new LocalLog(local("landing/returns"))
                .write(
                        0,
                        LogActions.legacyProtocol(),
                        LogActions.metaData(Columns.standard(), object("delta.appendOnly", "true")));
        ok(schema.create(TestSchema.externalRequest("returns").put("location", local("landing/returns"))));
        ok(schema.createClassic(
                schema.classicRequest("clicks", "CSV").put("storage_location", local("landing/clicks"))));
        ok(admin.sluice().post(schema.table("returns").path() + "/refresh"));
        show(Api.DELTA, schema.table("returns").path());
        show(Api.CLASSIC, "/tables/lake.sales.clicks");
    }

    private void unfinishedBusiness() {
        notes.set(
                "unpublished-commit",
                schema.managedTable("unpublished").commit().request());

        StagedTable staged = schema.stage("staged");
        staged.writeVersionZero();
        notes.set("staged-create", staged.request());

        ManagedTable dropped = schema.managedTable("dropped");
        dropped.delete().then().statusCode(204);
        notes.put("dropped-id", dropped.id());
        show(Api.SLUICE, "/dropped-tables");
    }

    private void grant(String securable, String principal, String... privileges) {
        ok(admin.classic()
                .body(object("changes", array(object("principal", principal, "add", privileges))))
                .patch("/permissions/" + securable));
        show(Api.CLASSIC, "/permissions/" + securable);
    }

    private void put(String path, String type, String text) {
        ok(admin.sluice()
                .contentType(type)
                .body(text.getBytes(StandardCharsets.UTF_8))
                .put(path));
    }

    private void show(String api, String... paths) {
        Stream.of(paths).forEach(path -> shownAt.add(api + path));
    }

    private String local(String folder) {
        return "file://" + installation.files.resolve(folder);
    }

    /** A migration that adds a table fails the next recording until something is stored there. */
    private List<String> emptyTables() throws SQLException {
        List<String> empty = new ArrayList<>();
        try (Connection connection = installation.database.dataSource().getConnection();
                Statement statement = connection.createStatement();
                ResultSet tables = connection.getMetaData().getTables(null, "public", "%", new String[] {"TABLE"})) {
            while (tables.next()) {
                try (ResultSet rows = statement.executeQuery("select from " + tables.getString("TABLE_NAME"))) {
                    if (!rows.next()) {
                        empty.add(tables.getString("TABLE_NAME"));
                    }
                }
            }
        }
        return empty;
    }
}
