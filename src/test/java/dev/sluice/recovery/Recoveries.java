package dev.sluice.recovery;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Backup;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.Updates;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** The calls and the histories that the tests of recovery share. */
public final class Recoveries {
    private Recoveries() {}

    /** {@code fields} are alternating names and values. */
    public static Response send(Object... fields) {
        return Api.local().sluice().body(object(fields)).post("/recover");
    }

    /** Recovers one table, and returns its entry. */
    public static JsonNode recover(TestTable table) {
        JsonNode reply = ok(send("table-id", table.id()));
        assertThat(reply.get("recovered")).as("%s", reply).hasSize(1);
        return reply.get("recovered").get(0);
    }

    /** The table's entries in one list of a reply, which may also cover the tables of other tests. */
    static List<JsonNode> entries(JsonNode reply, String list, String tableId) {
        return reply.get(list)
                .valueStream()
                .filter(entry -> entry.path("table-id").asText().equals(tableId))
                .toList();
    }

    public static void assertAhead(Response reply) {
        assertInvalid(reply, "ahead of the catalog", "POST /api/sluice/v1/recover");
    }

    /** Makes the latest ratified commits unpublished, with no task to publish them, whatever the server has done so far. */
    public static void unpublish(ManagedTable table, List<Proposal> ratified) throws IOException {
        ratified.forEach(Proposal::publish);
        ok(table.update(Updates.backfilled(table.latestVersion())));
        Backup.execute("delete from tasks where table_id = ?::uuid and kind = 'publish'", table.id());
        for (Proposal commit : ratified) {
            Files.delete(table.log().published(commit.version()));
        }
        Backup.execute(
                "update tables set published_version = ?, unpublished = null where id = ?::uuid",
                ratified.get(0).version() - 1,
                table.id());
    }

    /** Gives the place of the first of the latest ratified commits to a rival, and leaves the rest unpublished. */
    public static void displace(Proposal rival, List<Proposal> ratified) throws IOException {
        unpublish(rival.table(), ratified);
        rival.publish();
    }
}
