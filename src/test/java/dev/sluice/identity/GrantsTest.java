package dev.sluice.identity;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Target;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class GrantsTest {
    private final Api admin = Authenticated.admin();

    @Inject
    Gate gate;

    private TestSchema schema;
    private ManagedTable table;
    private TestUser user;

    @BeforeEach
    void createTableAndStranger() {
        schema = admin.newSchema();
        table = schema.managedTable("orders");
        user = TestUser.create(admin);
    }

    @Test
    void eachDenialNamesTheNextPrivilegeAndItsObject() {
        ManagedTable seen = table.via(user.api());
        assertDenied(seen.load(), user.name(), "USE CATALOG on the catalog '" + schema.catalog() + "'");
        user.grant("catalog", schema.catalog(), "USE CATALOG");
        assertDenied(seen.load(), "USE SCHEMA on the schema '" + schema.fullName() + "'");
        user.grant("schema", schema.fullName(), "USE SCHEMA");
        assertDenied(seen.load(), "SELECT on the table '" + table.fullName() + "'");
        user.grant("table", table.fullName(), "SELECT");
        ok(seen.load());
        ok(seen.credentials("READ"));
        assertDenied(seen.credentials("READ_WRITE"), "MODIFY on the table");
        assertDenied(seen.propose().send(), "MODIFY on the table");
        user.grant("table", table.fullName(), "MODIFY");
        ok(seen.credentials("READ_WRITE"));
        seen.commit();
        assertDenied(seen.delete(), "MANAGE on the table");
    }

    @Test
    void onlyThoseWhoMayUseAParentLearnWhatIsInIt() {
        TestSchema seen = schema.via(user.api());
        assertDenied(seen.table("absent").load());
        assertThat(seen.table("absent").load().asString())
                .isEqualTo(seen.table("orders").load().asString());
        assertThat(new TestSchema(user.api(), schema.catalog(), "absent")
                        .table("t")
                        .load()
                        .asString())
                .isEqualTo(seen.table("orders").load().asString());
        user.reaching(schema);
        assertRefused(seen.table("absent").load(), 404, "NoSuchTableException");
    }

    @Test
    void grantsFlowFromACatalogAndThroughGroups() {
        String group = Api.uniqueName("analysts");
        ok(TestUser.change(
                admin,
                "catalog",
                schema.catalog(),
                object("principal", group, "add", array("USE CATALOG", "use_schema", "SELECT"))));
        TestUser member = TestUser.create(admin, group);
        ok(table.via(member.api()).credentials("READ"));
        assertDenied(table.via(user.api()).load());

        ok(admin.sluice().body(object("groups", array())).patch("/principals/" + member.name()));
        assertDenied(table.via(member.api()).load());
    }

    @Test
    void listingsShowOnlyWhatTheCallerMaySeeAndPagesStayFull() {
        List.of("a", "b", "c", "d").forEach(schema::managedTable);
        admin.newSchema(schema.catalog(), "hidden");
        assertThat(names(user.api().classic().get("/catalogs"), "catalogs")).isEmpty();

        user.reaching(schema)
                .grant("table", schema.fullName() + ".b", "SELECT")
                .grant("table", schema.fullName() + ".d", "MODIFY");
        assertThat(names(user.api().classic().get("/catalogs"), "catalogs")).containsExactly(schema.catalog());
        assertThat(names(user.api().classic().get("/schemas?catalog_name=" + schema.catalog()), "schemas"))
                .containsExactly("sales");
        Response page =
                user.api().classic().get("/tables?max_results=2&schema_name=sales&catalog_name=" + schema.catalog());
        assertThat(names(page, "tables")).containsExactly("b", "d");
        assertThat(ok(page).has("next_page_token")).isFalse();
    }

    @Test
    void grantsFollowARenameAndNeverPassToANewTableOfTheSameName() {
        user.reaching(schema).grant("table", table.fullName(), "SELECT");
        table.rename("old").then().statusCode(204);
        schema.managedTable("orders");
        ok(schema.via(user.api()).table("old").load());
        assertDenied(schema.via(user.api()).table("orders").load());

        schema.table("old").delete().then().statusCode(204);
        assertDenied(schema.managedTable("old").via(user.api()).load());
    }

    @Test
    void grantsComeBackWithARestoredTable() {
        user.reaching(schema).grant("table", table.fullName(), "SELECT");
        table.delete().then().statusCode(204);
        assertThat(ok(user.api().sluice().get("/dropped-tables")).findValuesAsText("table-id"))
                .isEmpty();
        ok(admin.sluice().body(object()).post("/dropped-tables/" + table.id() + "/restore"));
        ok(table.via(user.api()).credentials("READ"));
    }

    @Test
    void theCreatorOwnsAndAnAdministratorHasNoWayToTheData() {
        ManagedTable own =
                schema.via(user.reaching(schema, "CREATE TABLE").api()).managedTable("mine");
        own.commit();
        assertThat(permissions(user.api(), own).get("owner").asText()).isEqualTo(user.name());
        ok(own.via(admin).load());
        assertDenied(own.via(admin).credentials("READ"), "SELECT");
    }

    @Test
    void ownershipMovesToAPrincipalOrAGroup() {
        String group = Api.uniqueName("stewards");
        TestUser member = TestUser.create(admin, group).reaching(schema);
        user.reaching(schema).owning("table", table.fullName());
        table.via(user.api()).commit();

        ok(user.api().classic().body(object("owner", group)).patch("/permissions/table/" + table.fullName()));
        table.via(member.api()).commit();
        assertDenied(table.via(user.api()).load());
        assertRefused(
                user.api().classic().body(object("owner", user.name())).patch("/permissions/table/" + table.fullName()),
                403,
                "PERMISSION_DENIED");
    }

    @Test
    void aFormerOwnersResendOfTheCreateShowsNothingOfTheTable() {
        TestSchema seen = schema.via(user.reaching(schema, "CREATE TABLE").api());
        StagedTable staged = seen.stage("handed_over");
        ManagedTable created = staged.create();
        ok(seen.create(staged.request()));

        TestUser.create(admin).owning("table", created.fullName());

        assertDenied(seen.create(staged.request()), "SELECT on the table");
    }

    @Test
    void aSchemasOwnUpdateTransfersItToo() {
        String group = Api.uniqueName("stewards");
        JsonNode updated = ok(admin.classic().body(object("owner", group)).patch("/schemas/" + schema.fullName()));
        assertThat(updated.get("owner").asText()).isEqualTo(group);
        assertRefused(admin.sluice().body(object("name", group)).post("/principals"), 409, "AlreadyExistsException");
        ok(table.via(TestUser.create(admin, group).api()).load());
    }

    @Test
    void manageAdministersAndGivesNoData() {
        TestUser other = TestUser.create(admin);
        user.reaching(schema, "MANAGE");
        ok(TestUser.change(
                user.api(), "table", table.fullName(), object("principal", other.name(), "add", array("SELECT"))));
        assertDenied(table.via(user.api()).credentials("READ"));
        assertRefused(
                TestUser.change(
                        user.api(),
                        "catalog",
                        schema.catalog(),
                        object("principal", user.name(), "add", array("SELECT"))),
                403,
                "PERMISSION_DENIED",
                "MANAGE on the catalog");
        table.via(user.api()).delete().then().statusCode(204);
    }

    @Test
    void callersReadTheirOwnGrantsAndNobodyElses() {
        TestUser other = TestUser.create(admin).grant("table", table.fullName(), "MODIFY");
        user.reaching(schema).grant("table", table.fullName(), "SELECT");
        String path = "/permissions/table/" + table.fullName();
        assertThat(ok(user.api().classic().get(path + "?principal=" + user.name()))
                        .get("privilege_assignments"))
                .isEqualTo(array(object("principal", user.name(), "privileges", array("SELECT"))));
        assertRefused(user.api().classic().get(path + "?principal=" + other.name()), 403, "PERMISSION_DENIED");
        assertRefused(user.api().classic().get(path), 403, "PERMISSION_DENIED");
        assertThat(permissions(admin, table).get("privilege_assignments")).hasSize(2);
    }

    @Test
    void changesApplyInOrderAndABadOneAppliesNone() {
        JsonNode add = object("principal", user.name(), "add", array("SELECT", "MODIFY"));
        String name = table.fullName();
        assertInvalid(
                TestUser.change(admin, "table", name, add, object("principal", "g", "add", array("USE CATALOG"))),
                "USE CATALOG",
                "SELECT, MODIFY, MANAGE");
        assertInvalid(
                TestUser.change(admin, "table", name, add, object("principal", "g", "add", array("EXECUTE"))),
                "changes[1].add[0]",
                "EXECUTE");
        assertInvalid(
                TestUser.change(admin, "table", name, add, object("principal", " g", "add", array("SELECT"))),
                "changes[1].principal");
        assertInvalid(
                TestUser.change(admin, "table", name, object("principal", "g", "revoke", array("SELECT"))),
                "add or remove");
        assertInvalid(
                TestUser.change(
                        admin,
                        "table",
                        name,
                        object("principal", "g", "add", array("SELECT"), "remove", array("SELECT"))),
                "both");
        assertInvalid(TestUser.change(admin, "volume", name, add), "securable_type");
        assertInvalid(
                admin.classic().body(object("owner", user.name())).patch("/permissions/metastore/m"), "administrator");
        assertRefused(TestUser.change(admin, "table", name + "x", add), 404, "TABLE_NOT_FOUND");
        assertThat(permissions(admin, table).get("privilege_assignments")).isEmpty();

        JsonNode reply = ok(TestUser.change(
                admin, "table", name, add, object("principal", user.name(), "remove", array("SELECT"))));
        assertThat(reply.at("/privilege_assignments/0/privileges")).isEqualTo(array("MODIFY"));
    }

    @Test
    void aGrantOnTheMetastoreLetsAUserCreateCatalogs() {
        assertRefused(
                user.api().classic().body(object("name", "mine")).post("/catalogs"),
                403,
                "PERMISSION_DENIED",
                "CREATE CATALOG on the metastore");
        user.grant("metastore", "any", "CREATE CATALOG")
                .api()
                .newSchema()
                .managedTable("t")
                .commit();
    }

    @Test
    void workOnAPrincipalsBehalfHasItsCurrentRights() {
        Caller author = new Caller.Named(user.name());
        ReadTable read = new ReadTable(new Target.TableName(schema.catalog(), schema.name(), table.name()));
        user.reaching(schema, "SELECT");
        assertThat(gate.admit(author, read).table().id()).hasToString(table.id());
        user.revoke("schema", schema.fullName(), "SELECT");
        assertThatThrownBy(() -> gate.admit(author, read)).hasMessageContaining("needs SELECT");
        user.disable();
        assertThatThrownBy(() -> gate.admit(author, read)).hasMessageContaining("disabled");
    }

    private static JsonNode permissions(Api caller, TestTable table) {
        return ok(caller.classic().get("/permissions/table/" + table.fullName()));
    }

    private static List<String> names(Response listing, String field) {
        return ok(listing)
                .get(field)
                .valueStream()
                .map(entry -> entry.get("name").asText())
                .toList();
    }

    private static void assertDenied(Response reply, String... mentions) {
        assertRefused(reply, 403, "PermissionDeniedException", mentions);
    }
}
