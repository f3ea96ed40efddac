package dev.sluice.rest;

import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.SqlStatements;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the listings of Sluice's own API share. */
@QuarkusTest
@TestProfile(Authenticated.class)
class OwnListingsTest {
    private final Api admin = Authenticated.admin();

    @Test
    void aTokenThatNoPageGaveIsRefused() {
        for (String listing : List.of("/principals", "/dropped-tables", "/catalogs/" + admin.newCatalog() + "/runs")) {
            assertInvalid(admin.sluice().queryParam("page-token", "7").get(listing), "next-page-token");
        }
    }

    @Test
    void anEmptyFilterCountsAsAbsent() {
        TestSchema schema = admin.newSchema();

        assertThat(ok(admin.sluice().get("/tasks?state=&kind=&table-id=")).has("tasks"))
                .isTrue();
        assertThat(ok(admin.sluice().get("/catalogs/" + schema.catalog() + "/runs?status=&version="))
                        .get("runs"))
                .isEmpty();
    }

    @Test
    void droppedTablesAreShownByTheirGrantsWithoutAStatementEach() {
        TestSchema schema = admin.newSchema();
        TestSchema managed = admin.newSchema();
        List<String> names = List.of("granted", "hidden", "unseen", "withheld");
        names.forEach(schema::managedTable);
        TestUser user = TestUser.create(admin)
                .grant("table", schema.fullName() + ".granted", "MANAGE")
                .grant("catalog", managed.catalog(), "MANAGE");
        names.forEach(name -> schema.table(name).delete().then().statusCode(204));
        managed.managedTable("inherited").delete().then().statusCode(204);

        assertThat(ok(user.api().sluice().get("/dropped-tables")).findValuesAsText("name"))
                .containsExactly("inherited", "granted");
        // The caller, one batch, and its grants. A page of one ends within the batch, whatever other tests have
        // dropped.
        assertThat(IntStream.range(0, 3)
                        .map(attempt -> SqlStatements.during(
                                () -> ok(user.api().sluice().get("/dropped-tables?max-results=1"))))
                        .min())
                .hasValue(3);
    }
}
