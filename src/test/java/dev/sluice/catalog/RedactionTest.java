package dev.sluice.catalog;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.hooks.TestHooks;
import dev.sluice.maintenance.Lake;
import dev.sluice.maintenance.TestRuns;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.TestUser;
import dev.sluice.testing.UncheckedCommits;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test plants a value from a table's data in some messages, and searches what an auditor is told. */
@QuarkusTest
@TestProfile(Authenticated.class)
class RedactionTest {
    private final Api admin = Authenticated.admin();
    private final String value = Api.uniqueName("carol");

    private TestSchema schema;
    private TestUser auditor;

    @BeforeEach
    void createAuditor() {
        schema = admin.newSchema();
        auditor = TestUser.create(admin).grant("metastore", "metastore", "AUDIT");
    }

    @Test
    void whatChecksAndHooksSayOfACommit() {
        ManagedTable table = schema.managedTable("orders");
        JsonNode add = LogActions.add("region=" + value + "/a.parquet", 1);
        assertInvalid(table.propose(object(), List.of(add, add)).send(), value);
        TestHooks.of(schema).save("guard", TestHooks.lua("pre-commit", "error('" + value + "')"));
        assertInvalid(table.propose().send(), value);

        assertOnlyReadersAndManagersSeeIt(table, eventsOf(table));
        assertThat(replies(auditor, table)).contains("refused", Redaction.WITHHELD);
    }

    @Test
    void theFilesThatARunSkips() {
        Lake lake = Lake.onDisk(schema);
        lake.commit(lake.file("region=" + value + "/a.parquet"), lake.file("region=" + value + "/b.parquet"));
        TestTable table = lake.table();
        String run = new TestRuns(table).run("compact").get("id").asText();

        assertOnlyReadersAndManagersSeeIt(table, table.path() + "/maintenance", table.path() + "/maintenance/" + run);
    }

    @Test
    void whyARunOrAHealthCheckFails() {
        ManagedTable table = tableWithFile("region=" + value + "/%zz.parquet");
        new TestRuns(table).failure("vacuum");

        assertOnlyReadersAndManagersSeeIt(
                table, eventsOf(table), table.path() + "/maintenance", table.path() + "/health");
    }

    @Test
    void whyAnExportFails() {
        ManagedTable table = tableWithFile("region=" + value + "/../../a.parquet");
        String export = table.path() + "/exports/plain";
        ok(admin.sluice().body(object("format", "delta")).put(export));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> ok(admin.sluice().get(export)).has("last-error"));

        assertOnlyReadersAndManagersSeeIt(table, table.path() + "/exports", export);
    }

    @Test
    void whyAnExternalLogCannotBeRead(@TempDir Path folder) throws IOException {
        String location = "file://" + folder.toRealPath();
        ok(admin.classic()
                .body(object("name", Api.uniqueName("lake"), "url", location))
                .post("/external-locations"));
        ok(schema.create(TestSchema.externalRequest("clicks").put("location", location + "/clicks")));
        TestTable table = schema.table("clicks");
        new LocalLog(location + "/clicks")
                .write(0, LogActions.legacyProtocol(), LogActions.metaData(Columns.standard(), object(), value));
        TestUser writer = TestUser.create(admin).reaching(schema, "MODIFY");

        assertThat(ok(writer.api().sluice().post(table.path() + "/refresh"))
                        .get("problem")
                        .asText())
                .isEqualTo(Redaction.WITHHELD);
        assertOnlyReadersAndManagersSeeIt(table, table.path() + "/refresh");
    }

    @Test
    void rightsOnATableDoNotOpenTheEventsOfAnEarlierOneWithItsName() {
        ManagedTable earlier = schema.managedTable("orders");
        JsonNode add = LogActions.add(value, 1);
        assertInvalid(earlier.propose(object(), List.of(add, add)).send(), value);
        earlier.delete().then().statusCode(204);
        ManagedTable table = schema.managedTable("orders");
        auditor.reaching(schema).grant("table", table.fullName(), "SELECT", "MANAGE");

        assertThat(get(auditor.api(), eventsOf(table)))
                .contains(Redaction.WITHHELD)
                .doesNotContain(value);
        assertThat(get(admin, eventsOf(table))).contains(value);
    }

    @Test
    void aPathThatSomeoneWasDenied() {
        ManagedTable table = schema.managedTable("orders");
        TestUser stranger = TestUser.create(admin);
        String path = table.location() + "/region=" + value;
        stranger.api().pathCredentials(path, "READ").then().statusCode(403);
        stranger.disable();
        stranger.api().pathCredentials(path, "READ").then().statusCode(401);

        assertThat(ok(auditor.api().sluice().get("/events?principal=" + stranger.name()))
                        .get("events"))
                .hasSize(2);
        assertThat(replies(auditor, table)).doesNotContain(value);
    }

    private ManagedTable tableWithFile(String badPath) {
        ManagedTable table = schema.managedTable("orders");
        UncheckedCommits.ratify(table.propose(object(), List.of(LogActions.add(badPath, 1))));
        return table;
    }

    private void assertOnlyReadersAndManagersSeeIt(TestTable table, String... routes) {
        TestUser reader =
                TestUser.create(admin).grant("metastore", "metastore", "AUDIT").reaching(schema, "SELECT");
        TestUser manager = TestUser.create(admin)
                .grant("metastore", "metastore", "AUDIT")
                .grant("table", table.fullName(), "MANAGE");
        for (String route : routes) {
            assertThat(List.of(admin, reader.api(), manager.api()))
                    .as(route)
                    .allSatisfy(caller -> assertThat(get(caller, route)).contains(value));
            assertThat(get(auditor.api(), route)).as(route).doesNotContain(value);
        }
        assertThat(replies(auditor, table)).contains(table.fullName()).doesNotContain(value);
    }

    /** All that a user is told of the table, errors too. */
    private String replies(TestUser user, TestTable table) {
        Stream<String> routes = Stream.concat(
                Stream.of("history", "access", "health", "maintenance", "exports", "refresh", "metrics")
                        .map(route -> table.path() + "/" + route),
                Stream.of(
                        "/events",
                        eventsOf(table),
                        "/events?object=" + schema.catalog(),
                        "/tasks",
                        "/search?q=" + value,
                        "/catalogs/" + schema.catalog() + "/runs"));
        return routes.map(route -> get(user.api(), route)).toList()
                + table.via(user.api()).load().asString()
                + user.api().classic().get("/tables/" + table.fullName()).asString()
                + user.api()
                        .iceberg()
                        .get("/catalogs/" + schema.catalog() + "/namespaces/" + schema.name() + "/tables/"
                                + table.name())
                        .asString();
    }

    private static String eventsOf(TestTable table) {
        return "/events?object=" + table.fullName();
    }

    private static String get(Api caller, String route) {
        return caller.sluice().get(route).asString();
    }
}
