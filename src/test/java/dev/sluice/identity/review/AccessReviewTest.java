package dev.sluice.identity.review;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Listings.fields;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.hooks.TestHooks;
import dev.sluice.postgres.sql.Database;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Listings;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Minio;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class AccessReviewTest {
    private final Api admin = Authenticated.admin();
    private final String group = Api.uniqueName("group");

    @Inject
    Database database;

    private TestSchema schema;
    private ManagedTable table;
    private TestUser member;

    @BeforeEach
    void grantToAGroup() {
        schema = admin.newSchema();
        table = schema.managedTable("orders");
        member = TestUser.create(admin, group);
        ok(grant("catalog", schema.catalog(), group, "USE CATALOG", "USE SCHEMA", "SELECT"));
    }

    @Test
    void effectivePermissionsHaveInheritedGrantsAndOwners() {
        member.owning("schema", schema.fullName());

        assertThat(effective(admin, ""))
                .containsExactly(
                        "admin MANAGE CATALOG " + schema.catalog() + " true",
                        "admin SELECT true",
                        "admin MODIFY true",
                        "admin MANAGE true",
                        group + " SELECT CATALOG " + schema.catalog() + " false",
                        member.name() + " MANAGE SCHEMA " + schema.fullName() + " true");
    }

    @Test
    void aCallerReadsItsOwnEffectivePermissionsAndNoOthers() {
        assertThat(effective(member.api(), member.name()))
                .containsExactly(group + " SELECT CATALOG " + schema.catalog() + " false");
        member.api()
                .classic()
                .get("/effective-permissions/table/" + table.fullName())
                .then()
                .statusCode(403);
        member.api().sluice().get(table.path() + "/access").then().statusCode(403);
    }

    @Test
    void aTablesReadersAreListedWithTheirGrants() {
        TestUser.create(admin).grant("table", table.fullName(), "SELECT");

        assertThat(Listings.all(admin, table.path() + "/access", "principals", 1))
                .map(fields(
                        "name",
                        "group",
                        "read",
                        "write",
                        "through/0/grantee",
                        "through/0/object",
                        "through/0/ownership"))
                .containsExactly(
                        "admin false true true admin " + table.fullName() + " true",
                        group + " true true false " + group + " " + schema.catalog() + " false",
                        member.name() + " false true false " + group + " " + schema.catalog() + " false");
    }

    @Test
    void theGroupsOfTheLatestJwtCountButAPrincipalsNameAmongThemDoesNot() {
        TestUser outsider = TestUser.create(admin);
        String unseen = Api.uniqueName("corp:group");
        database.sql("update principals set outside_groups = :groups where name = :name")
                .bind("groups", List.of(group, unseen, "admin"))
                .bind("name", outsider.name())
                .execute();

        assertThat(Listings.all(admin, table.path() + "/access", "principals", 9))
                .map(fields("name", "read", "write"))
                .contains(outsider.name() + " true false");
        assertThat(Listings.all(admin, "/groups", "groups", 100))
                .map(fields("name", "member-count"))
                .contains(group + " 2", unseen + " 1")
                .noneMatch(entry -> entry.startsWith("admin "));
        assertThat(Listings.all(admin, "/groups/" + group + "/members", "members", 1))
                .map(fields("name"))
                .containsExactlyInAnyOrder(member.name(), outsider.name());
        assertThat(ok(grant("catalog", schema.catalog(), unseen, "USE CATALOG", "SELECT"))
                        .has("warnings"))
                .isFalse();
    }

    @Test
    void aNameThatNobodyHasIsWarnedOfEveryTime() {
        String typo = group + "x";
        String location = Api.uniqueName("landing");
        ok(admin.classic()
                .body(object("name", location, "url", "/srv/" + location))
                .post("/external-locations"));
        ok(admin.createCredential(location, Minio.ROLE));

        assertThat(ok(grant("table", table.fullName(), typo, "SELECT"))
                        .at("/warnings/0")
                        .asText())
                .contains(typo);
        assertThat(ok(grant("table", table.fullName(), typo, "MODIFY")).at("/privilege_assignments/0/privileges"))
                .hasSize(2);
        for (String route : List.of(
                "/permissions/table/" + table.fullName(),
                "/tables/" + table.fullName(),
                "/schemas/" + schema.fullName(),
                "/catalogs/" + schema.catalog(),
                "/external-locations/" + location,
                "/credentials/" + location)) {
            JsonNode reply = ok(admin.classic().body(object("owner", typo)).patch(route));
            assertThat(reply.get("owner").asText()).isEqualTo(typo);
            assertThat(reply.at("/warnings/0").asText()).as(route).contains(typo);
            assertThat(ok(admin.classic().body(object("owner", group)).patch(route))
                            .has("warnings"))
                    .isFalse();
        }
        member.disable();
        assertThat(ok(grant("table", table.fullName(), member.name(), "SELECT"))
                        .at("/warnings/0")
                        .asText())
                .contains("disabled");
    }

    @Test
    void aTransferLeavesNothingButGroupsAndHooks() {
        String location = Api.uniqueName("landing");
        ok(admin.classic()
                .body(object("name", location, "url", "/srv/" + location))
                .post("/external-locations"));
        ManagedTable dropped = schema.managedTable("returns");
        member.owning("table", table.fullName())
                .owning("table", dropped.fullName())
                .owning("schema", schema.fullName())
                .owning("external_location", location)
                .grant("catalog", schema.catalog(), "MANAGE", "MODIFY");
        new TestHooks(member.api(), schema.catalog()).save("guard", TestHooks.lua("pre-commit", "return"));
        dropped.delete().then().statusCode(204);
        TestUser successor = TestUser.create(admin).grant("catalog", schema.catalog(), "MODIFY");
        String throughGroup =
                schema.catalog() + " false " + group + " false [\"USE CATALOG\",\"USE SCHEMA\",\"SELECT\"] []";
        List<String> before = holdings(member);
        assertThat(before)
                .hasSize(6)
                .contains(throughGroup, dropped.fullName() + " true " + member.name() + " true [] []");

        JsonNode planned = ok(transfer(member, object("to", successor.name(), "dry-run", true)));
        assertThat(fields("objects", "grants").apply(planned)).isEqualTo("4 2");
        assertThat(planned.at("/warnings/0").asText()).contains("1 hook files");
        assertThat(holdings(member)).isEqualTo(before);
        ok(transfer(member, object("to", successor.name())));

        assertThat(holdings(member))
                .containsExactly(throughGroup, schema.catalog() + " false " + member.name() + " false [] [\"guard\"]");
        assertThat(holdings(successor))
                .hasSize(5)
                .contains(schema.catalog() + " false " + successor.name() + " false [\"MODIFY\",\"MANAGE\"] []");
        assertThat(ok(successor.api().sluice().get("/dropped-tables"))
                        .at("/dropped-tables/0/dropped-by")
                        .asText())
                .isEqualTo("admin");
        table.via(member.api()).propose().send().then().statusCode(403);
        assertThat(Listings.all(admin, "/events", "events", 50, "object", schema.catalog(), "type", "change-owner"))
                .filteredOn(event -> event.at("/details/to").asText().equals(successor.name()))
                .hasSize(3);
        assertThat(Listings.all(admin, "/events", "events", 50, "object", schema.catalog(), "outcome", "succeeded"))
                .map(fields("type", "details/grantee", "details/privileges"))
                .as("the successor already had MODIFY")
                .startsWith(
                        "grant " + successor.name() + " [\"MANAGE\"]",
                        "revoke " + member.name() + " [\"MODIFY\",\"MANAGE\"]");
    }

    @Test
    void aTransferRefusesItsLikelyMistakes() {
        assertInvalid(transfer(member, object("to", member.name())), "other than");
        assertInvalid(transfer(member, object("to", group, "dryrun", true)), "dryrun");
        assertRefused(
                admin.sluice().body(object("to", group)).post("/principals/nobody/transfer"),
                404,
                "NotFoundException",
                "nobody");
        assertRefused(admin.sluice().get("/principals/nobody/holdings"), 404, "NotFoundException", "nobody");
    }

    @Test
    void anAuditorSeesEventsGrantsAndMetadataAndCanDoNothing() {
        TestUser user = TestUser.create(admin).grant("metastore", "metastore", "AUDIT");
        Api auditor = user.api();

        for (String route : List.of(
                "/events",
                "/groups",
                "/principals",
                "/principals/admin/tokens",
                "/principals/" + group + "/holdings",
                table.path() + "/history",
                table.path() + "/access")) {
            ok(auditor.sluice().get(route));
        }
        ok(auditor.classic().get("/effective-permissions/table/" + table.fullName()));
        assertThat(ok(schema.via(auditor).listTables()).get("tables")).hasSize(1);
        assertThat(Stream.of(
                        table.via(auditor).credentials("READ"),
                        auditor.pathCredentials(table.location(), "READ"),
                        table.via(auditor).propose().send(),
                        table.via(auditor).delete(),
                        auditor.sluice().body(object("format", "delta")).put(table.path() + "/exports/plain"),
                        auditor.sluice().body(object()).post("/principals/admin/tokens"),
                        auditor.sluice().body(object("to", user.name())).post("/principals/admin/transfer"),
                        TestUser.change(
                                auditor,
                                "table",
                                table.fullName(),
                                object("principal", user.name(), "add", array("SELECT")))))
                .map(Response::statusCode)
                .containsOnly(403);
        user.revoke("metastore", "metastore", "AUDIT");
        table.via(auditor).load().then().statusCode(403);
    }

    @Test
    void holdingsListTheExportsThatAPrincipalCreated() {
        member.grant("table", table.fullName(), "MANAGE");
        ok(member.api().sluice().body(object("format", "delta")).put(table.path() + "/exports/plain"));
        member.revoke("table", table.fullName(), "MANAGE");

        assertThat(Listings.all(admin, "/principals/" + member.name() + "/holdings", "holdings", 9))
                .map(fields("object", "exports"))
                .containsExactly(schema.catalog() + " []", table.fullName() + " [\"plain\"]");
    }

    @Test
    void aGrantWarnsOfMissingUseAsFarAsItsCallerMayKnow() {
        TestUser bob = TestUser.create(admin);
        Api owner = member.owning("table", table.fullName()).api();
        JsonNode select = object("principal", bob.name(), "add", array("SELECT"));
        Function<Api, JsonNode> warningsTo = caller ->
                ok(TestUser.change(caller, "table", table.fullName(), select)).path("warnings");
        String needs = "To use it, '" + bob.name() + "' also needs ";
        JsonNode reminder = warningsTo.apply(owner);

        assertThat(reminder).hasSize(2).allMatch(warning -> warning.asText().endsWith("unless it has that already."));
        bob.grant("catalog", schema.catalog(), "USE CATALOG");
        assertThat(warningsTo.apply(admin)).isEqualTo(array(needs + "USE SCHEMA on " + schema.fullName() + "."));
        bob.grant("catalog", schema.catalog(), "USE SCHEMA");
        assertThat(warningsTo.apply(admin)).isEmpty();
        assertThat(warningsTo.apply(owner)).isEqualTo(reminder);
        assertThat(ok(grant("table", table.fullName(), member.name(), "MODIFY")).has("warnings"))
                .as("with USE through a group")
                .isFalse();
    }

    private Response grant(String type, String name, String grantee, String... privileges) {
        return TestUser.change(admin, type, name, object("principal", grantee, "add", privileges));
    }

    private Response transfer(TestUser holder, JsonNode request) {
        return admin.sluice().body(request).post("/principals/" + holder.name() + "/transfer");
    }

    private List<String> holdings(TestUser holder) {
        return Listings.all(admin, "/principals/" + holder.name() + "/holdings", "holdings", 2).stream()
                .map(fields("object", "dropped", "grantee", "owner", "privileges", "hooks"))
                .toList();
    }

    private Stream<String> effective(Api caller, String principal) {
        return ok(caller.classic()
                        .queryParam("principal", principal)
                        .get("/effective-permissions/table/" + table.fullName()))
                .get("privilege_assignments")
                .valueStream()
                .flatMap(assignment -> assignment
                        .get("privileges")
                        .valueStream()
                        .map(fields("privilege", "inherited_from_type", "inherited_from_name", "ownership"))
                        .map(privilege -> assignment.get("principal").asText() + " " + privilege));
    }
}
