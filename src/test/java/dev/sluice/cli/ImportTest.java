package dev.sluice.cli;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Listings.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The other server is a stand-in here, for what a second Sluice cannot have. {@link TeamMonthIT} imports from a real one. */
@QuarkusTest
@TestProfile(Authenticated.class)
class ImportTest {
    private final Api admin = Authenticated.admin();
    private final String catalog = Api.uniqueName("old");
    private final Map<String, JsonNode> replies = new ConcurrentHashMap<>();
    private final Set<String> requests = ConcurrentHashMap.newKeySet();

    private HttpServer other;
    private Shell sluice;
    private Path lake;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        lake = folder.toRealPath();
        sluice = Shell.inProcess(admin.url(), Authenticated.ADMIN_TOKEN);
        sluice.ok("locations create", Api.uniqueName("lake"), lake);
        other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext(Api.CLASSIC, exchange -> {
            requests.add(exchange.getRequestMethod() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            String path = exchange.getRequestURI().getPath().substring(Api.CLASSIC.length());
            JsonNode reply = replies.getOrDefault(path, path.startsWith("/permissions") ? object() : null);
            exchange.sendResponseHeaders(reply == null ? 404 : 200, 0);
            exchange.getResponseBody()
                    .write(Objects.toString(reply, "Not found").getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        other.start();
        replies.put(
                "/catalogs",
                object("catalogs", array(object("name", catalog, "id", "1", "storage_root", "s3://old/root"))));
        replies.put("/schemas", object("schemas", array(object("name", "sales", "schema_id", "2"))));
        tables();
    }

    @AfterEach
    void stop() {
        other.stop(0);
    }

    @Test
    void whatSluiceCannotHoldOrEnforceIsSkippedWithItsReason() {
        TestUser user = TestUser.create(admin);
        tables(
                table("masked", "EXTERNAL", "PARQUET").set("row_filter", object("function_name", "f")),
                table("managed_csv", "MANAGED", "CSV"),
                table("stream", "STREAMING_TABLE", "DELTA"),
                table("plain", "EXTERNAL", "PARQUET"));
        replies.put("/volumes", object("volumes", array(object("name", "files"))));
        grant("catalog/" + catalog, user.name(), "USE_CATALOG", "READ_VOLUME");
        grant("table/" + catalog + ".sales.plain", user.name(), "ALL_PRIVILEGES");

        assertThat(importing().expecting(ExitCode.INCOMPLETE).json())
                .map(fields("outcome", "type", "detail"))
                .satisfiesExactly(
                        line -> assertThat(line).isEqualTo("imported catalog without its storage root s3://old/root"),
                        line -> assertThat(line).startsWith("imported schema"),
                        line -> assertThat(line).contains("skipped table", "row filter"),
                        line -> assertThat(line).contains("skipped table", "another format"),
                        line -> assertThat(line).contains("skipped table", "STREAMING_TABLE"),
                        line -> assertThat(line).contains("imported table", "/plain"),
                        line -> assertThat(line).isEqualTo("imported grant SELECT, MODIFY to " + user.name()),
                        line -> assertThat(line).startsWith("skipped volume"),
                        line -> assertThat(line).startsWith("skipped grant READ VOLUME"),
                        line -> assertThat(line).isEqualTo("imported grant USE CATALOG to " + user.name()));
        assertThat(requests)
                .as("the methods and tokens that the other server got")
                .containsExactly("GET null");
    }

    @Test
    void whatWasHereBeforeGetsNoGrantsFromItsNamesake() {
        TestUser user = TestUser.create(admin);
        sluice.ok("create", catalog);
        ManagedTable own = admin.newSchema(catalog, "sales").managedTable("orders");
        tables(table("orders", "EXTERNAL", "PARQUET"));
        grant("catalog/" + catalog, user.name(), "USE CATALOG", "USE SCHEMA");
        grant("table/" + own.fullName(), user.name(), "SELECT");

        assertThat(importing().expecting(ExitCode.INCOMPLETE).out()).contains("A different table", "--merge");
        assertThat(sluice.json("principals holdings", user.name())).isEmpty();

        importing("--merge");
        assertThat(sluice.json("principals holdings", user.name()))
                .map(fields("object"))
                .containsExactly(catalog);
    }

    @Test
    void aCutOverNeedsNoDeltaV1AndReportsAWriterThatWentOn() throws IOException {
        ObjectNode commit = manageOrdersThere();
        assertThat(importing("--cut-over", "-y").expecting(ExitCode.INCOMPLETE).out())
                .as("without its commits")
                .contains("404");

        replies.put("/delta/preview/commits", object("commits", array(commit), "latest_table_version", 1));
        assertThat(importing("--cut-over").expecting(ExitCode.NOT_CONFIRMED).err())
                .contains("deletes a table's whole folder");
        assertThat(importing("--discard-unlisted").expecting(ExitCode.MISUSED).err())
                .contains("--cut-over");
        importing("--cut-over", "-y").expecting(ExitCode.DONE);
        assertThat(sluice.json("history", catalog + ".sales.orders"))
                .map(fields("version"))
                .containsExactly("2", "1", "0");

        replies.put("/delta/preview/commits", object("commits", array(), "latest_table_version", 2));
        assertThat(importing().expecting(ExitCode.INCOMPLETE).out()).contains("has gone on to version 2");
    }

    @Test
    void aTakeOverThatAWriterOvertookIsReportedAsDoneAndGetsItsGrants() throws IOException {
        String user = TestUser.create(admin).name();
        replies.put("/delta/preview/commits", object("commits", array(manageOrdersThere()), "latest_table_version", 2));
        grant("table/" + catalog + ".sales.orders", user, "SELECT");

        assertThat(importing("--cut-over", "-y").expecting(ExitCode.INCOMPLETE).json())
                .map(fields("outcome", "type"))
                .endsWith("imported table", "skipped commits", "imported grant");
        assertThat(holdings(user)).containsExactly(catalog + ".sales.orders");
    }

    @Test
    void anExternalTableThatTheOtherServerHasAdoptedIsNotCalledPresent() throws IOException {
        tables(table("orders", "EXTERNAL", "DELTA"));
        assertThat(importing().expecting(ExitCode.DONE).err()).contains("hides from its token");
        replies.put("/delta/preview/commits", object("commits", array(manageOrdersThere()), "latest_table_version", 1));

        assertThat(importing("--cut-over", "-y").expecting(ExitCode.INCOMPLETE).json())
                .map(fields("outcome", "type", "detail"))
                .last(STRING)
                .startsWith("skipped table It is external here")
                .contains("drop it here");

        sluice.ok("drop -y", catalog + ".sales.orders");
        assertThat(importing("--cut-over", "-y").expecting(ExitCode.DONE).out()).contains("taken over");
    }

    @Test
    void aTableThatWasRegisteredByHandKeepsItsGrantsAndOwner() {
        String user = TestUser.create(admin).name();
        importing().expecting(ExitCode.DONE);
        sluice.ok("create --format parquet", catalog + ".sales.own", "--location", lake.resolve("own"));
        tables(table("own", "EXTERNAL", "PARQUET").put("owner", user));

        assertThat(importing("--owners").expecting(ExitCode.INCOMPLETE).out()).contains("and owner, add --merge");
        grant("table/" + catalog + ".sales.own", user, "SELECT");
        assertThat(importing().expecting(ExitCode.INCOMPLETE).out()).contains("was here before");
        assertThat(holdings(user)).isEmpty();

        importing("--merge", "--owners").expecting(ExitCode.DONE);
        assertThat(holdings(user)).containsExactly(catalog + ".sales.own");
        importing("--owners").expecting(ExitCode.DONE);
    }

    @Test
    void anImportedCatalogGetsNewGrantsOnlyWhileItHoldsNothingElse() throws IOException {
        String early = TestUser.create(admin).name();
        String late = TestUser.create(admin).name();
        String copy = catalog + ".sales.copy";
        new LocalLog("file://" + lake.resolve("copy"))
                .write(0, LogActions.legacyProtocol(), LogActions.metaData(Columns.standard(), object()));
        tables(table("copy", "EXTERNAL", "DELTA").put("table_id", "3"));
        importing().expecting(ExitCode.DONE);
        sluice.ok("refresh", copy);
        grant("catalog/" + catalog, early, "SELECT");
        grant("table/" + copy, early, "MODIFY");
        importing().expecting(ExitCode.DONE);
        assertThat(holdings(early)).containsExactly(catalog, copy);

        ManagedTable own = new TestSchema(admin, catalog, "sales").managedTable("own");
        grant("catalog/" + catalog, late, "SELECT");
        replies.put("/schemas", object("schemas", array(object("name", "sales", "schema_id", "2", "owner", late))));

        assertThat(importing("--only", copy, "--owners")
                        .expecting(ExitCode.INCOMPLETE)
                        .json())
                .filteredOn(line -> line.get("outcome").asText().equals("skipped"))
                .allSatisfy(line -> assertThat(line.get("detail").asText()).contains(own.fullName(), "--merge"))
                .map(fields("name"))
                .containsExactly(catalog + ".sales", catalog);
        sluice = sluice.with(
                "SLUICE_TOKEN",
                TestUser.create(admin).grant("catalog", catalog, "MANAGE").token());
        assertThat(importing("--only", catalog + ".absent").out())
                .as("to a manager, who sees no table")
                .contains("Only its owner");
        sluice = sluice.with("SLUICE_TOKEN", Authenticated.ADMIN_TOKEN);
        assertThat(holdings(late)).isEmpty();

        importing("--merge", "--owners").expecting(ExitCode.DONE);
        assertThat(holdings(late)).containsExactly(catalog, catalog + ".sales");
    }

    @Test
    void aNameThatTheOtherServerLacksIsReported() {
        assertThat(importing("--only", catalog + ".absent")
                        .expecting(ExitCode.INCOMPLETE)
                        .json())
                .map(fields("outcome", "name"))
                .containsExactly("imported " + catalog, "skipped " + catalog + ".absent");

        replies.put("/catalogs", object("catalogs", array()));
        assertThat(importing().expecting(ExitCode.NOT_FOUND).err()).contains("no catalog");
    }

    @Test
    void aFoldersTablesAreNamedByTheirPaths() throws IOException {
        for (String path : List.of("top.v2", "sales/eu/orders", "sales/eu_orders", "sales/two words")) {
            Files.writeString(
                    Files.createDirectories(lake.resolve(path).resolve("_delta_log"))
                            .resolve("%020d.json".formatted(0)),
                    LogActions.lines(
                            LogActions.legacyProtocol(), List.of(LogActions.metaData(Columns.standard(), object()))));
        }
        String command = "import folder --json --into " + catalog;

        JsonNode plan = sluice.run(command + " --dry-run", lake).json();
        sluice.run("describe", catalog).expecting(ExitCode.NOT_FOUND);
        JsonNode done = sluice.run(command, lake).expecting(ExitCode.INCOMPLETE).json();

        assertThat(plan.toString().replace("to import", "imported")).isEqualTo(done.toString());
        assertThat(done)
                .map(line -> fields("outcome", "name").apply(line).replace(catalog, "c"))
                .containsExactly(
                        "imported c",
                        "imported c.sales",
                        "imported c.sales.eu_orders",
                        "skipped c.sales.eu_orders",
                        "imported c.sales.two_words",
                        "imported c.default",
                        "imported c.default.top_v2");
        assertThat(sluice.run(command, lake).json())
                .map(fields("outcome"))
                .containsExactly("present", "skipped", "present", "present");
        assertThat(sluice.run("import folder --into", catalog + ".again", lake.resolve("top.v2"))
                        .out())
                .contains("overlaps");
        sluice.run(command, lake.resolve("absent")).expecting(ExitCode.NOT_FOUND);
    }

    /** Returns the table's unpublished commit. */
    private ObjectNode manageOrdersThere() throws IOException {
        LocalLog log = new LocalLog("file://" + lake.resolve("orders"));
        log.write(
                0,
                LogActions.commitInfo(1_000, object()),
                LogActions.protocol(List.of("catalogManaged"), List.of("catalogManaged", "inCommitTimestamp")),
                LogActions.metaData(Columns.standard(), object("delta.enableInCommitTimestamps", "true")));
        ObjectNode commit = object();
        log.stage(1, 2_000, object(), List.of())
                .forEachEntry((field, value) -> commit.set(field.replace('-', '_'), value));
        tables(table("orders", "MANAGED", "DELTA")
                .set("properties", object("delta.feature.catalogManaged", "supported")));
        return commit;
    }

    private List<String> holdings(String principal) {
        return sluice.json("principals holdings", principal).findValuesAsText("object");
    }

    private Shell.Result importing(Object... options) {
        return sluice.run(
                "import server --json http://127.0.0.1:" + other.getAddress().getPort(), options);
    }

    private ObjectNode table(String name, String type, String format) {
        return object(
                "name",
                name,
                "table_type",
                type,
                "data_source_format",
                format,
                "storage_location",
                "file:" + lake.resolve(name) + "/");
    }

    private void tables(JsonNode... tables) {
        replies.put("/tables", object("tables", array((Object[]) tables)));
    }

    private void grant(String object, String principal, String... privileges) {
        replies.put(
                "/permissions/" + object,
                object("privilege_assignments", array(object("principal", principal, "privileges", privileges))));
    }
}
