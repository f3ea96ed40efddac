package dev.sluice.cli;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Listings.fields;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.hooks.TestHooks;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TempFolder;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.TestUser;
import dev.sluice.testing.Updates;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A platform team's first month, with {@code bin/sluice} of a package that lies elsewhere. Only the engines' commits, and the
 * set-up of the server that the team leaves, go by other means.
 */
@Tag("full")
class TeamMonthIT {
    private static final String ORDERS = "shop.sales.orders";
    private static final String CLICKS = "shop.sales.clicks";
    private static final String FORMER_TOKEN = "the-administrator-of-the-former-catalog";

    @AutoClose
    private final TempFolder folder = TempFolder.create();

    private final Path lake = folder.path().resolve("lake");

    @AutoClose
    private final ServerProcess server = Authenticated.server();

    @AutoClose
    private final ServerProcess former = Authenticated.server()
            .env("SLUICE_AUTH_ADMIN_TOKEN", FORMER_TOKEN)
            .env("SLUICE_COMMITS_PUBLISH_DELAY", "PT1H")
            .env("SLUICE_STORAGE_ROOT", "file://" + lake.resolve("former"));

    private Shell admin;
    private Shell auditor;
    private String loaderToken;

    @Test
    void aMonth() throws IOException {
        Path home = ServerProcess.copyOfThePackage(folder.path().resolve("my programs"));
        server.application(home).throughScript().start();
        admin = new Shell(
                home.resolve("bin/sluice"),
                Map.of("SLUICE_URL", server.url(), "SLUICE_TOKEN", Authenticated.ADMIN_TOKEN),
                null);

        onboard();
        importTheFormerCatalog();
        importAndAdoptAFolder();
        addAContract();
        maintain();
        answerTheAuditor();
        offboard();
    }

    private void onboard() {
        assertThat(admin.ok("--version")).matches("sluice \\d+\\.\\d+\\.\\d+\\S*\\s");
        admin.ok("principals create loader --group engineers");
        admin.ok("principals create reporting --group analysts");
        admin.ok("principals create inspector");
        admin.ok("grant audit --on metastore --to inspector");
        admin.ok("locations create lake", lake);
        loaderToken = admin.ok("tokens create loader --lifetime 90d").strip();
        auditor = admin.with("SLUICE_TOKEN", admin.ok("tokens create inspector"));
    }

    private void importTheFormerCatalog() {
        Api old = Api.at(former.start().url()).as(FORMER_TOKEN);
        ok(old.classic().body(object("name", "shop", "comment", "The web shop")).post("/catalogs"));
        ok(old.classic().body(object("name", "lake", "url", lake + "/returns")).post("/external-locations"));
        TestSchema sales = old.newSchema("shop", "sales");
        sales.managedTable("orders").commit();
        ok(sales.createClassic(sales.classicRequest("returns", "PARQUET").put("storage_location", lake + "/returns")));
        ok(sales.createClassic(sales.viewRequest("recent", "SELECT * FROM orders")));
        ok(TestUser.change(
                old,
                "catalog",
                "shop",
                object("principal", "analysts", "add", array("USE CATALOG", "USE SCHEMA", "SELECT")),
                object("principal", "former-staff", "add", array("SELECT"))));
        ok(TestUser.change(old, "table", ORDERS, object("principal", "engineers", "add", array("MODIFY"))));
        Shell importer = admin.with("SLUICE_SOURCE_TOKEN", FORMER_TOKEN);
        String command = "import server --json --only shop " + former.url();

        JsonNode plan = importer.run(command + " --dry-run").json();
        JsonNode first = importer.run(command).expecting(ExitCode.INCOMPLETE).json();
        JsonNode last = importer.json("import server --only shop --cut-over --unknown-names --yes", former.url());

        assertThat(plan.toString().replace("to import", "imported")).isEqualTo(first.toString());
        assertThat(first)
                .map(fields("outcome", "type", "name"))
                .containsExactly(
                        "imported catalog shop",
                        "imported schema shop.sales",
                        "skipped table " + ORDERS,
                        "imported view shop.sales.recent",
                        "imported table shop.sales.returns",
                        "imported grant shop",
                        "skipped grant shop");
        assertThat(first.findValuesAsText("detail").toString())
                .contains("--cut-over", "No principal is named 'former-staff'");
        assertThat(last)
                .filteredOn(line -> !line.get("outcome").asText().equals("present"))
                .map(fields("type", "name"))
                .containsExactly("table " + ORDERS, "grant " + ORDERS, "grant shop");
        assertThat(admin.json("history", ORDERS))
                .map(fields("version", "principal", "operation"))
                .containsExactly("2 admin ADOPT TABLE", "1 WRITE", "0 CREATE TABLE");
        assertThat(RestAssured.get(former.url() + "/q/metrics").asString())
                .contains("/permissions/")
                .doesNotContain("/api/sluice");
        former.stop();
    }

    private void importAndAdoptAFolder() throws IOException {
        Path clicks = lake.resolve("raw/sales/clicks");
        LocalLog log = new LocalLog("file://" + clicks);
        log.write(0, LogActions.legacyProtocol(), LogActions.metaData(Columns.standard(), object()));
        Path abandoned = Files.writeString(clicks.resolve("part-0.parquet"), "left by a failed job");
        Files.setLastModifiedTime(abandoned, FileTime.from(Instant.now().minus(Duration.ofDays(30))));

        assertThat(admin.ok("import folder --into shop", lake.resolve("raw"))).contains(CLICKS);
        admin.run("adopt", CLICKS).expecting(ExitCode.NOT_CONFIRMED);
        assertThat(admin.ok("adopt --yes", CLICKS)).contains("is now managed");
        admin.ok("grant use-catalog,use-schema --on shop --to engineers");
        admin.ok("set-owner", CLICKS, "loader");
    }

    private void addAContract() {
        admin.ok(
                "hooks save shop",
                TestHooks.EXAMPLES.resolve("require-metadata.yaml").toAbsolutePath());
        assertThat(admin.run("hooks test require-metadata", ORDERS)
                        .expecting(ExitCode.REFUSED)
                        .out())
                .contains("ticket is missing");

        commitAsLoader(object()).then().statusCode(400);
        ok(commitAsLoader(object("userMetadata", "{\"owner\": \"web\", \"ticket\": \"DATA-7\"}")));

        assertThat(admin.json("hooks runs --status failed", CLICKS))
                .map(fields("username"))
                .containsExactly("loader");
    }

    private void maintain() {
        Shell loader = admin.with("SLUICE_TOKEN", loaderToken);
        assertThat(loader.ok("maintenance checkpoint", CLICKS)).contains("SUCCEEDED");
        assertThat(loader.json("maintenance vacuum --yes", CLICKS)
                        .get("files-removed")
                        .asInt())
                .isOne();
        assertThat(lake.resolve("raw/sales/clicks/part-0.parquet")).doesNotExist();
        assertThat(loader.json("maintenance health", CLICKS)
                        .get("versions-since-checkpoint")
                        .asInt())
                .isZero();
        admin.ok("drop --yes", ORDERS);
        admin.ok("restore", ORDERS);
    }

    private void answerTheAuditor() {
        assertThat(auditor.json("search REGIO"))
                .map(fields("full-name", "column"))
                .contains(CLICKS + " region", ORDERS + " region");
        assertThat(auditor.json("history", CLICKS))
                .map(fields("version", "principal"))
                .containsExactly("2 loader", "1 admin", "0");
        assertThat(auditor.ok("access", CLICKS))
                .containsPattern("reporting +principal +yes +no +SELECT on shop \\(group analysts\\)")
                .containsPattern("loader +principal +yes +yes +owner of " + CLICKS);
        assertThat(auditor.json("events --since 30d --principal loader"))
                .map(fields("type", "outcome"))
                .containsExactly("maintain succeeded", "maintain succeeded", "commit succeeded", "commit refused");
        auditor.run("drop --yes", CLICKS).expecting(ExitCode.DENIED);
    }

    private void offboard() {
        assertThat(admin.ok("principals holdings loader")).contains(CLICKS);
        admin.ok("principals transfer loader --to engineers --yes");
        admin.ok("principals disable loader --yes");

        admin.with("SLUICE_TOKEN", loaderToken).run("whoami").expecting(ExitCode.DENIED);
        assertThat(auditor.json("access", CLICKS))
                .map(fields("name"))
                .containsExactly("analysts", "engineers", "reporting");
    }

    private Response commitAsLoader(ObjectNode commitInfo) {
        TestTable table = new TestSchema(Api.at(server.url()).as(loaderToken), "shop", "sales").table("clicks");
        return table.update(Updates.addCommit(
                new LocalLog(table.location()).stage(2, System.currentTimeMillis(), commitInfo, List.of())));
    }
}
