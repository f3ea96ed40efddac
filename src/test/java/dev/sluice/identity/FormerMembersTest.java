package dev.sluice.identity;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;

import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Having made a table gives no way to its files once the grants on its catalog are gone. */
@QuarkusTest
@TestProfile(Authenticated.class)
class FormerMembersTest {
    private final Api admin = Authenticated.admin();
    private TestUser member;
    private TestSchema shared;
    private TestSchema own;

    @BeforeEach
    void join() {
        shared = admin.newSchema();
        member = TestUser.create(admin).reaching(shared, "CREATE TABLE").grant("metastore", "m", "CREATE CATALOG");
        own = member.api().newSchema();
    }

    @Test
    void movingADroppedTableNeedsReachToWhereItWas() {
        ManagedTable table = shared.via(member.api()).managedTable("orders");
        member.revoke("catalog", shared.catalog(), "USE CATALOG");
        table.delete().then().statusCode(204);

        assertDenied(restore(table, own), "USE CATALOG");
        member.grant("catalog", shared.catalog(), "USE CATALOG").revoke("schema", shared.fullName(), "USE SCHEMA");
        assertDenied(restore(table, own), "USE SCHEMA");
        member.grant("schema", shared.fullName(), "USE SCHEMA");
        ok(restore(table, own));
    }

    @Test
    void soDoesMovingOneOutOfASchemaOfOnesOwn() {
        member.grant("catalog", shared.catalog(), "CREATE SCHEMA");
        ManagedTable table = member.api().newSchema(shared.catalog(), "team").managedTable("orders");
        member.revoke("catalog", shared.catalog(), "USE CATALOG");
        table.delete().then().statusCode(204);

        assertDenied(restore(table, own), "USE CATALOG");
    }

    @Test
    void aTableWhoseSchemaIsGoneReturnsOnlyToOneOfThatName() {
        ManagedTable table = shared.via(member.api()).managedTable("orders");
        ok(admin.classic().queryParam("force", true).delete("/schemas/" + shared.fullName()));

        assertDenied(restore(table, own), "administrator");
        member.reaching(admin.newSchema(shared.catalog(), shared.name()), "CREATE TABLE");
        ok(restore(table, shared));
    }

    @Test
    void credentialsForAStagingTableEndWithTheRightToCreateIt() {
        StagedTable staged = shared.via(member.api()).stage("orders");
        String credentials = "/staging-tables/" + staged.id() + "/credentials";
        ok(member.api().delta().get(credentials));

        member.revoke("schema", shared.fullName(), "CREATE TABLE");

        assertDenied(member.api().delta().get(credentials), "CREATE TABLE");
        assertDenied(member.api().pathCredentials(staged.location(), "READ_WRITE"), "CREATE TABLE");
    }

    private Response restore(ManagedTable table, TestSchema to) {
        return member.api()
                .sluice()
                .body(object("catalog", to.catalog(), "schema", to.name()))
                .post("/dropped-tables/" + table.id() + "/restore");
    }

    private static void assertDenied(Response reply, String mention) {
        assertRefused(reply, 403, "PermissionDeniedException", mention);
    }
}
