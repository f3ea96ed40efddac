package dev.sluice.retention;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.Race;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
class DroppedTablesTest {
    private final Api api = Api.local();
    private TestSchema schema;
    private ManagedTable table;

    @Inject
    Retention retention;

    @BeforeEach
    void createTable() {
        schema = api.newSchema();
        table = schema.managedTable("Orders");
    }

    @Test
    void aDroppedTableIsListedAndComesBackWhole() {
        Proposal commit = table.commit(Updates.setProperties("team", "sales"));
        drop(table);

        JsonNode entry = listed(table).orElseThrow();
        assertThat(entry.get("name").asText()).isEqualTo("Orders");
        assertThat(entry.get("purge-time").asLong() - entry.get("dropped-time").asLong())
                .isEqualTo(Duration.ofDays(7).toMillis());

        ok(api.sluice().post(restorePath(table)));
        assertThat(listed(table)).isEmpty();
        assertThat(table.property("team")).isEqualTo("sales");
        await().until(() -> Files.exists(table.log().published(commit.version())));
        assertThat(table.commit().version()).isEqualTo(2);
        assertRefused(restore(table), 404, "NoSuchTableException", "dropped table");
    }

    @Test
    void aTakenNameIsRefusedAndAnotherWillDo() {
        drop(table);
        schema.managedTable("orders");
        assertRefused(restore(table), 409, "AlreadyExistsException", "Orders");
        assertInvalid(restore(table, "name", "a.b"), "name");

        ok(restore(table, "name", "old_orders"));
        assertThat(schema.table("old_orders").id()).isEqualTo(table.id());
    }

    @Test
    void aForcedDropCanBeUndoneIntoAnotherCatalogOrOneOfTheSameName() {
        ManagedTable other = schema.managedTable("other");
        ok(api.classic().queryParam("force", true).delete("/catalogs/" + schema.catalog()));
        assertThat(listed(table).orElseThrow().get("catalog").asText()).isEqualTo(schema.catalog());
        assertRefused(restore(table), 404, "NoSuchCatalogException", schema.catalog());

        TestSchema elsewhere = api.newSchema(api.newCatalog(), "archive");
        ok(restore(other, "catalog", elsewhere.catalog(), "schema", "archive"));
        assertThat(elsewhere.table("other").id()).isEqualTo(other.id());

        ok(api.classic().body(object("name", schema.catalog())).post("/catalogs"));
        api.newSchema(schema.catalog(), schema.name());
        ok(restore(table));
        assertThat(table.commit().version()).isEqualTo(1);
    }

    @Test
    void theListingPagesFromTheLatestDropBack() {
        drop(table);
        drop(schema.managedTable("later"));
        JsonNode all = ok(api.sluice().get("/dropped-tables")).get("dropped-tables");
        JsonNode first = ok(api.sluice().queryParam("max-results", 1).get("/dropped-tables"));
        JsonNode second = ok(api.sluice()
                .queryParams(
                        "max-results",
                        1,
                        "page-token",
                        first.get("next-page-token").asText())
                .get("/dropped-tables"));

        assertThat(first.at("/dropped-tables/0/name").asText()).isEqualTo("later");
        assertThat(second.get("dropped-tables")).containsExactly(all.get(1));
    }

    @Test
    void aPurgeTakesOnlyManagedFilesWhoseTimeIsUp(@TempDir Path external) throws IOException {
        Path externalFile = Files.writeString(external.resolve("data"), "rows");
        ok(schema.create(TestSchema.externalRequest("external").put("location", external.toString())));
        drop(schema.table("external"));
        ManagedTable kept = schema.managedTable("kept");
        StagedTable abandoned = schema.stage("abandoned");
        abandoned.writeVersionZero();
        drop(table);

        expireEverything();

        await().until(() -> Files.notExists(folder(table.location())) && Files.notExists(folder(abandoned.location())));
        assertRefused(restore(table), 404, "NoSuchTableException");
        assertRefused(abandoned.tryCreate(), 404, "NoSuchTableException");
        assertThat(externalFile).hasContent("rows");
        assertThat(kept.commit().version()).isEqualTo(1);
    }

    @Test
    void aRestoreThatRacesThePurgeGetsTheWholeTableOrARefusal() {
        Map<ManagedTable, Integer> statuses = new HashMap<>();
        // Each round gives the last loser a longer head start, so the rounds close in on the moment when the two
        // collide.
        long restoreHeadStartMillis = 0;
        long step = 1;
        int previous = 0;
        for (int round = 0; round < 20; round++) {
            ManagedTable racing = schema.managedTable("racing" + round);
            drop(racing);
            int status = raceRestoreAndPurge(racing, Duration.ofMillis(restoreHeadStartMillis));
            statuses.put(racing, status);
            step = status == previous ? Math.min(2 * step, 500) : 1;
            restoreHeadStartMillis += status == 200 ? -step : step;
            previous = status;
        }
        assertThat(statuses.values()).as("each side wins at least once").contains(200, 404);
        await().atMost(Duration.ofSeconds(60))
                .until(() -> statuses.keySet().stream()
                        .allMatch(racing -> ok(api.sluice()
                                        .queryParams("kind", "purge", "table-id", racing.id())
                                        .get("/tasks"))
                                .get("tasks")
                                .isEmpty()));

        statuses.forEach((racing, status) -> {
            assertThat(status).isIn(200, 404);
            assertThat(racing.load().statusCode()).isEqualTo(status);
            assertThat(Files.exists(racing.log().published(0))).isEqualTo(status == 200);
        });
    }

    /** Returns the restore's status. A negative head start goes to the purge. */
    private int raceRestoreAndPurge(ManagedTable dropped, Duration restoreHeadStart) {
        return Race.run(2, runner -> {
                    if (runner == 0) {
                        LockSupport.parkNanos(-restoreHeadStart.toNanos());
                        return restore(dropped).statusCode();
                    }
                    LockSupport.parkNanos(restoreHeadStart.toNanos());
                    expireEverything();
                    return 0;
                })
                .get(0);
    }

    private void expireEverything() {
        retention.beginPurges(Long.MAX_VALUE, Long.MAX_VALUE, Purging.PURGE, Integer.MAX_VALUE);
    }

    private static Path folder(String location) {
        return Path.of(URI.create(location)).getParent();
    }

    private static void drop(TestTable dropped) {
        dropped.delete().then().statusCode(204);
    }

    private Response restore(ManagedTable dropped, Object... destination) {
        return api.sluice().body(object(destination)).post(restorePath(dropped));
    }

    private static String restorePath(ManagedTable dropped) {
        return "/dropped-tables/" + dropped.id() + "/restore";
    }

    private Optional<JsonNode> listed(ManagedTable dropped) {
        return ok(api.sluice().get("/dropped-tables"))
                .get("dropped-tables")
                .valueStream()
                .filter(entry -> entry.get("table-id").asText().equals(dropped.id()))
                .findAny();
    }
}
