package dev.sluice.catalog.events;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Listings.fields;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Updates.setComment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.hooks.TestHooks;
import dev.sluice.postgres.sql.Database;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Listings;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class EventsTest {
    private final Api admin = Authenticated.admin();

    @Inject
    Database database;

    @Inject
    EventStore store;

    @Inject
    Gate gate;

    private TestSchema schema;
    private ManagedTable table;

    @BeforeEach
    void createTable() {
        schema = admin.newSchema();
        table = schema.managedTable("orders");
    }

    @Test
    void aTablesLifeIsFoundUnderItsPresentName() {
        TestUser writer = TestUser.create(admin).reaching(schema, "SELECT", "MODIFY");
        table.via(writer.api()).commit();
        ok(table.update(setComment("Paid orders")));
        table.rename("sales").then().statusCode(204);
        table.named("sales").delete().then().statusCode(204);
        ok(admin.sluice().post("/dropped-tables/" + table.id() + "/restore"));
        writer.grant("table", schema.fullName() + ".sales", "MANAGE").owning("table", schema.fullName() + ".sales");

        assertThat(events(admin, "object", schema.fullName() + ".SALES"))
                .map(fields(
                        "type", "outcome", "principal", "version", "details/new-name", "details/changed", "details/to"))
                .containsExactly(
                        "change-owner succeeded admin " + writer.name(),
                        "grant succeeded admin",
                        "restore succeeded admin",
                        "drop succeeded admin",
                        "rename succeeded admin sales",
                        "update succeeded admin [\"comment\"]",
                        "commit succeeded " + writer.name() + " 1",
                        "create succeeded admin 0",
                        "vend-credential succeeded admin");
    }

    @Test
    void eachWayThatACommitEndsHasItsOutcome() {
        TestUser reader = TestUser.create(admin).reaching(schema, "SELECT");
        Proposal loser = table.propose();
        ok(table.commit().send());
        loser.send().then().statusCode(409);
        table.via(reader.api()).propose().send().then().statusCode(403);
        TestHooks.of(schema).save("guard", TestHooks.lua("pre-commit", "error('closed for the night')"));
        assertInvalid(table.propose().send(), "closed");
        assertInvalid(table.proposeVersion(7).send());

        List<JsonNode> commits = events(admin, "object", table.fullName(), "type", "commit");

        assertThat(commits)
                .map(fields("outcome", "principal", "version", "count"))
                .containsExactly(
                        "refused admin 7 1",
                        "refused admin 2 1",
                        "denied " + reader.name() + " 1",
                        "conflict admin 1",
                        "succeeded admin 1 1");
        assertThat(commits.get(1).get("reason").asText()).contains("guard", "closed for the night");
        assertThat(events(admin, "object", schema.catalog(), "outcome", "SUCCEEDED", "type", "commit"))
                .hasSize(1);
    }

    @Test
    void aChangeThatFailsOrChangesNothingIsNoEvent() {
        TestUser user = TestUser.create(admin).grant("table", table.fullName(), "SELECT");
        schema.managedTable("returns");
        List<JsonNode> before = events(admin, "object", schema.catalog());

        table.rename("returns").then().statusCode(409);
        admin.classic().delete("/schemas/" + schema.fullName()).then().statusCode(400);
        admin.classic()
                .body(object("name", schema.catalog()))
                .post("/catalogs")
                .then()
                .statusCode(409);
        ok(admin.classic().body(object("owner", "admin")).patch("/catalogs/" + schema.catalog()));
        user.grant("table", table.fullName(), "SELECT").revoke("table", table.fullName(), "MODIFY");
        ok(table.load());

        assertThat(events(admin, "object", schema.catalog())).isEqualTo(before);
    }

    @Test
    void aChangeWhoseEventCannotBeStoredIsNotStored() {
        TestUser user = TestUser.create(admin);
        database.sql(
                        "alter table events add constraint unwritable check (tally_id is not null or catalog_id <> '%s') not valid"
                                .formatted(ok(admin.classic().get("/catalogs/" + schema.catalog()))
                                        .get("id")
                                        .asText()))
                .execute();
        try {
            assertThat(Stream.of(
                            table.rename("sales"),
                            table.delete(),
                            schema.createClassic(schema.viewRequest("recent", "SELECT 1")),
                            admin.classic().delete("/catalogs/" + schema.catalog() + "?force=true"),
                            TestUser.change(
                                    admin,
                                    "table",
                                    table.fullName(),
                                    object("principal", user.name(), "add", array("SELECT")))))
                    .map(Response::statusCode)
                    .containsOnly(500);
        } finally {
            database.sql("alter table events drop constraint unwritable").execute();
        }

        assertThat(ok(schema.listTables()).get("tables")).map(fields("name")).containsExactly("orders");
        assertThat(ok(admin.classic().get("/permissions/table/" + table.fullName()))
                        .get("privilege_assignments"))
                .isEmpty();
    }

    @Test
    void principalsTokensHooksAndStorageHaveEventsWithoutSecrets() {
        TestUser user = TestUser.create(admin, "analysts");
        user.revokeToken();
        user.disable();
        TestHooks hooks = TestHooks.of(schema);
        hooks.save("guard", TestHooks.lua("pre-commit", "return"));
        hooks.request().delete("/actions/guard").then().statusCode(204);
        String location = Api.uniqueName("landing");
        ok(admin.classic()
                .body(object("name", location, "url", "/srv/" + location))
                .post("/external-locations"));
        ok(admin.classic().body(object("url", "/mnt/" + location)).patch("/external-locations/" + location));
        ok(admin.classic().delete("/external-locations/" + location));

        List<JsonNode> ofUser = events(admin, "object", user.name(), "object-type", "principal");
        assertThat(ofUser)
                .map(fields("type", "details/disabled", "details/token-id", "details/groups"))
                .containsExactly(
                        "update true",
                        "revoke-token " + user.tokenId(),
                        "create-token " + user.tokenId(),
                        "create [\"analysts\"]");
        assertThat(ofUser.toString()).doesNotContain(user.token());
        assertThat(events(admin, "object", schema.catalog(), "object-type", "catalog"))
                .map(fields("type", "details/action"))
                .containsExactly("delete-hook guard", "save-hook guard", "create");
        assertThat(events(admin, "object", location))
                .map(fields("type", "details/url"))
                .containsExactly("drop", "update file:///mnt/" + location, "create file:///srv/" + location);
    }

    @Test
    void aReadersFallBackIsNoDenialAndItsRepeatsAreCounted() {
        TestUser reader = TestUser.create(admin).reaching(schema, "SELECT");
        TestUser stranger = TestUser.create(admin).reaching(schema);
        for (int query = 0; query < 3; query++) {
            table.via(reader.api()).credentials("READ_WRITE").then().statusCode(403);
            ok(table.via(reader.api()).credentials("READ"));
            events(admin, "principal", reader.name());
        }
        table.via(stranger.api()).credentials("READ_WRITE").then().statusCode(403);

        assertThat(events(admin, "principal", reader.name()))
                .map(fields("type", "outcome", "object", "details/operation", "count"))
                .containsExactly("vend-credential succeeded " + table.fullName() + " READ 3");
        assertThat(events(admin, "principal", stranger.name()))
                .map(fields("type", "outcome"))
                .containsExactly("vend-credential denied");
    }

    @Test
    void aDeniedNameOfAnyKindIsStoredAsText() {
        TestUser stranger = TestUser.create(admin);
        for (String name : List.of("'); --\n", "\uD83D\uDE00".repeat(2000))) {
            stranger.api()
                    .classic()
                    .body(object("catalog_name", schema.catalog(), "schema_name", name, "name", "t"))
                    .post("/staging-tables")
                    .then()
                    .statusCode(403);
        }
        stranger.api()
                .classic()
                .get("/schemas/{name}", schema.catalog() + ".a\0b")
                .then()
                .statusCode(403);

        assertThat(events(admin, "principal", stranger.name()))
                .map(event ->
                        event.get("object").asText().substring(schema.catalog().length() + 1))
                .hasSize(3)
                .contains("a\uFFFDb", "'); --\n");
        assertThat(events(admin, "object", "a\0b")).isEmpty();
    }

    @Test
    void aManagerSeesOnlyTheEventsOfItsOwnObject() {
        table.commit();
        table.delete().then().statusCode(204);
        ManagedTable successor = schema.managedTable("orders");
        TestUser manager = TestUser.create(admin).grant("table", table.fullName(), "MANAGE");

        assertThat(events(manager.api(), "object", table.fullName()))
                .map(fields("object-id"))
                .containsOnly(successor.id());
        assertThat(events(admin, "object", table.fullName(), "type", "commit"))
                .map(fields("object-id"))
                .containsExactly(table.id());
        for (String wider : List.of("", schema.fullName(), schema.fullName() + ".absent", "absent")) {
            manager.api()
                    .sluice()
                    .queryParam("object", wider)
                    .get("/events")
                    .then()
                    .statusCode(403);
        }
    }

    @Test
    void commitsStayEventsAfterTheirRecordsTheirTableAndItsCatalogHaveGone() {
        table.commit();
        table.commit();
        ok(admin.classic().delete("/catalogs/" + schema.catalog() + "?force=true"));
        for (String relation : List.of("commits where table_id", "tables where id")) {
            database.sql("delete from " + relation + " = :id::uuid")
                    .bind("id", table.id())
                    .execute();
        }
        store.prune();

        assertThat(events(admin, "object", schema.catalog(), "object-type", "table"))
                .map(fields("type", "object", "version"))
                .startsWith(
                        "drop " + table.fullName(),
                        "commit " + table.fullName() + " 2",
                        "commit " + table.fullName() + " 1");
    }

    @Test
    void expiredEventsAreDeletedAndAuthorsOnlyWithTheirVersions() {
        table.commit();
        table.commit();
        table.awaitPublished();
        events(admin, "object", table.fullName());
        for (String statement : List.of(
                "delete from commits where table_id = :id::uuid",
                "update version_authors set ratified_at = ratified_at - :age where table_id = :id::uuid",
                "update events set at = at - :age where object_id = :id::uuid",
                "select mark_unreadable(:id::uuid, 2)")) {
            database.sql(statement)
                    .bind("id", table.id())
                    .bind("age", Duration.ofDays(91).toMillis())
                    .execute();
        }

        assertThat(store.prune()).isFalse();

        assertThat(events(admin, "object", table.fullName())).isEmpty();
        assertThat(database.sql("select from events where object_id = :id::uuid")
                        .bind("id", table.id())
                        .hasRows())
                .isFalse();
        assertThat(database.sql("select version from version_authors where table_id = :id::uuid")
                        .bind("id", table.id())
                        .list(Long.class))
                .containsExactly(2L);
        assertThat(events(admin, "object", schema.fullName()))
                .map(fields("type"))
                .containsExactly("create");
    }

    @Test
    void timesFilterAndMistakesAreRefused() {
        table.commit();
        long time = events(admin, "object", table.fullName()).get(0).get("time").asLong();

        assertThat(events(admin, "object", table.fullName(), "since", time))
                .map(fields("type"))
                .containsExactly("commit");
        assertThat(events(admin, "object", table.fullName(), "until", time))
                .map(fields("type"))
                .contains("create")
                .doesNotContain("commit");
        assertThat(ok(admin.sluice().get("/events")).get("events")).isNotEmpty();
        assertInvalid(admin.sluice().get("/events?type=comit"), "commit", "comit");
        assertInvalid(admin.sluice().get("/events?user=bob"), "user", "principal");
        assertInvalid(admin.sluice().get("/events?since=yesterday"), "since");
        assertInvalid(admin.sluice().get("/events?page-token=YWZ0ZXI6eA"), "page-token");
    }

    @Test
    void whatIsRenamedAndThenDroppedKeepsItsEarlierEvents() {
        table.commit();
        table.rename("sales").then().statusCode(204);
        table.named("sales").delete().then().statusCode(204);

        assertThat(events(admin, "object", schema.fullName() + ".sales"))
                .map(fields("type"))
                .containsExactly("drop", "rename", "commit", "create", "vend-credential");

        String renamed = Api.uniqueName("renamed");
        ok(admin.classic().body(object("new_name", renamed)).patch("/catalogs/" + schema.catalog()));
        List<String> before = events(admin, "object", renamed).stream()
                .map(fields("type", "object-type"))
                .toList();
        ok(admin.classic().delete("/catalogs/" + renamed + "?force=true"));

        assertThat(before).contains("create schema", "commit table");
        assertThat(events(admin, "object", renamed).stream().map(fields("type", "object-type")))
                .containsExactlyElementsOf(Stream.concat(Stream.of("drop catalog"), before.stream())
                        .toList());
    }

    @Test
    void aDisabledPrincipalsAttemptsHaveItsNameAndTheirObject() {
        TestUser leaver = TestUser.create(admin).reaching(schema, "SELECT");
        ok(table.via(leaver.api()).load());
        leaver.disable();
        table.via(leaver.api()).load().then().statusCode(401);
        table.via(leaver.api()).credentials("READ").then().statusCode(401);

        assertThat(events(admin, "principal", leaver.name(), "object", table.fullName()))
                .map(fields("type", "outcome", "details/action"))
                .containsExactly("vend-credential denied VendTableCredential", "request denied ReadTable");
    }

    @Test
    void aDenialSaysWhatWasTried() {
        TestUser bob = TestUser.create(admin);
        Api api = bob.api();
        String catalog = schema.catalog();
        String lake = "file:///srv/" + catalog;
        ok(admin.classic().body(object("name", catalog, "url", lake)).post("/external-locations"));
        ok(schema.create(TestSchema.externalRequest("clicks").put("location", lake + "/clicks")));
        assertThat(Stream.of(
                        TestUser.change(api, "catalog", catalog, object("principal", "bob", "add", array("MANAGE"))),
                        TestUser.change(api, "catalog", catalog, object("principal", "eve", "remove", array("SELECT"))),
                        api.classic().body(object("owner", "bob")).patch("/permissions/catalog/" + catalog),
                        api.sluice().body(object("administrator", true)).patch("/principals/" + bob.name()),
                        api.sluice()
                                .body(TestHooks.lua("pre-commit", "return"))
                                .put("/catalogs/" + catalog + "/actions/guard"),
                        api.sluice().post(schema.table("clicks").path() + "/refresh"),
                        api.sluice().body(object()).post("/principals/admin/tokens"),
                        api.sluice().body(object()).post("/principals/admin/tokens")))
                .map(Response::statusCode)
                .containsOnly(403);

        assertThat(events(admin, "principal", bob.name()))
                .map(fields(
                        "type",
                        "object",
                        "details/changes/0",
                        "details/owner",
                        "details/administrator",
                        "details/name",
                        "count"))
                .containsExactly(
                        "create-token admin 2",
                        "update " + schema.fullName() + ".clicks 1",
                        "save-hook " + catalog + " guard 1",
                        "update " + bob.name() + " true 1",
                        "change-owner " + catalog + " bob 1",
                        "revoke " + catalog + " REVOKE SELECT FROM eve 1",
                        "grant " + catalog + " GRANT MANAGE TO bob 1");
    }

    @Test
    void aDenialsDetailsAreBounded() {
        TestUser bob = TestUser.create(admin);
        JsonNode[] changes = IntStream.range(0, 50)
                .mapToObj(n -> object("principal", "p" + n, "add", array("SELECT")))
                .toArray(JsonNode[]::new);
        TestUser.change(bob.api(), "table", table.fullName(), changes).then().statusCode(403);
        bob.api().sluice().get("/principals/" + "x".repeat(2000)).then().statusCode(403);

        assertThat(events(admin, "principal", bob.name()))
                .satisfiesExactly(
                        read -> assertThat(read.at("/details/principal").asText())
                                .hasSize(300),
                        grant -> assertThat(grant.at("/details/changes")).hasSize(10));
    }

    @Test
    void anUpdateNamesThePropertiesThatChangedWithoutTheirValues() {
        String route = "/catalogs/" + schema.catalog();
        ok(admin.classic()
                .body(object("properties", object("kept", "1", "changed", "1", "removed", "1")))
                .patch(route));
        ok(admin.classic()
                .body(object("properties", object("kept", "1", "changed", "2", "added", "2")))
                .patch(route));
        ok(table.update(Updates.setProperties("team", "sales")));

        assertThat(events(admin, "object", schema.catalog(), "type", "update"))
                .map(event -> event.get("details"))
                .startsWith(
                        object("properties", array("team"), "changed", array("properties")),
                        object("properties", array("added", "changed", "removed"), "changed", array("properties")));
    }

    @Test
    void retryingAndDeletingATaskAreEvents() {
        String kind = Api.uniqueName("kind");
        String dead = "update tasks set dead = true where kind = :kind returning id";
        database.sql(
                        "insert into tasks (table_id, kind, subscriber, payload, absorbing, due_at) values (:id::uuid, :kind, '', '', false, now())")
                .bind("id", table.id())
                .bind("kind", kind)
                .execute();
        long first = database.sql(dead).bind("kind", kind).list(Long.class).get(0);
        admin.sluice().post("/tasks/" + first + "/retry").then().statusCode(204);
        long second = database.sql(dead).bind("kind", kind).list(Long.class).get(0);
        admin.sluice().delete("/tasks/" + second).then().statusCode(204);
        admin.sluice().delete("/tasks/" + second).then().statusCode(404);

        assertThat(events(admin, "object", table.fullName(), "type", "change-task"))
                .map(fields("principal", "details/operation", "details/task", "details/kind"))
                .containsExactly("admin delete " + second + " " + kind, "admin retry " + first + " " + kind);
    }

    @Test
    void changesOfAnIssuersGroupsAreEventsAndTheirRepeatsAreCounted() {
        String name = Api.uniqueName("outsider");
        for (String group : List.of("corp:a", "corp:a", "corp:b", "corp:a", "corp:b", "corp:a", "corp:b")) {
            gate.identify(new Caller.Outside(
                    "https://issuer.example",
                    name,
                    name,
                    Stream.of("corp:all", group).sorted().toList()));
        }

        assertThat(events(admin, "object", name))
                .map(fields(
                        "type",
                        "details/issuer-groups",
                        "details/issuer-groups-added",
                        "details/issuer-groups-removed",
                        "count"))
                .containsExactlyInAnyOrder(
                        "update [\"corp:a\"] [\"corp:b\"] 2",
                        "update [\"corp:b\"] [\"corp:a\"] 3",
                        "create [\"corp:a\",\"corp:all\"] 1");
    }

    private static List<JsonNode> events(Api caller, Object... filter) {
        return Listings.all(caller, "/events", "events", 3, filter);
    }
}
