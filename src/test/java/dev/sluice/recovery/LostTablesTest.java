package dev.sluice.recovery;

import static dev.sluice.recovery.Recoveries.assertAhead;
import static dev.sluice.recovery.Recoveries.entries;
import static dev.sluice.recovery.Recoveries.recover;
import static dev.sluice.recovery.Recoveries.send;
import static dev.sluice.recovery.Recoveries.unpublish;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setProperties;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Location;
import dev.sluice.testing.Api;
import dev.sluice.testing.Backup;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Minio;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.S3Table;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that a restored database does not know as active. */
@QuarkusTest
class LostTablesTest {
    private final Api api = Api.local();
    private TestSchema schema;

    @BeforeEach
    void createSchema() {
        schema = api.newSchema();
    }

    @Test
    void aTableWithoutARowIsListedAndRegisteredUnderANewName() {
        ManagedTable table = schema.managedTable("t");
        table.commit(setComment("Orders")).publish();
        JsonNode columns = table.metadata().get("columns");
        Backup.without(table.id()).restore();

        assertThat(entries(ok(send("dry-run", true)), "unregistered", table.id()))
                .containsExactly(object(
                        "table-id", table.id(), "location", table.location(), "latest-version", 1, "state", "UNKNOWN"));
        JsonNode planned = ok(send("table-id", table.id(), "register", naming(table, "found"), "dry-run", true));
        assertThat(table.named("found").load().statusCode()).isEqualTo(404);

        JsonNode reply = register(table, "found");

        assertThat(reply.get("registered")).hasSize(1).isEqualTo(planned.get("registered"));
        assertThat(planned.get("unregistered")).isEmpty();
        assertThat(reply.get("unregistered")).isEmpty();
        assertThat(register(table, "found")).isEqualTo(reply);
        ManagedTable found = table.named("found");
        assertThat(found.metadata().get("table-uuid").asText()).isEqualTo(table.id());
        assertThat(found.metadata().get("columns")).isEqualTo(columns);
        assertThat(found.commit().version()).isEqualTo(2);
    }

    @Test
    void aPortableTableKeepsItsContractInAnySchema() {
        ok(api.classic()
                .body(object("catalog_name", schema.catalog(), "name", "portable")
                        .set("properties", object("sluice.table-profile", "portable")))
                .post("/schemas"));
        ManagedTable table = new TestSchema(api, schema.catalog(), "portable").managedTable("t");
        Backup.without(table.id()).restore();

        assertThat(register(table, "t").get("registered")).hasSize(1);

        assertInvalid(
                schema.table("t").update(setProperties("delta.columnMapping.mode", "name")),
                "must keep the property delta.columnMapping.mode=none");
    }

    @Test
    void aStagedTableThatWasCreatedLater() {
        StagedTable staged = schema.stage("t");
        Backup backup = Backup.of(staged.id());
        ManagedTable table = staged.create();
        table.commit().publish();
        backup.restore();

        assertThat(state(table)).isEqualTo("STAGED");
        register(table, "t");

        assertThat(table.commit().version()).isEqualTo(2);
    }

    @Test
    void aDroppedTableThatWasRestoredAndWrittenLater() {
        ManagedTable table = writtenAfterItsDrop();

        assertThat(state(table)).isEqualTo("DROPPED");
        register(table, "t");

        assertThat(table.commit().version()).isEqualTo(2);
        assertThat(ok(api.sluice().get("/dropped-tables")).findValuesAsText("table-id"))
                .doesNotContain(table.id());
    }

    @Test
    void restoredTheOrdinaryWayItRefusesWritesUntilItIsRecovered() {
        ManagedTable table = writtenAfterItsDrop();

        ok(api.sluice().post("/dropped-tables/" + table.id() + "/restore"));

        assertAhead(table.proposeVersion(1).send());
        recover(table);
        assertThat(table.commit().version()).isEqualTo(2);
    }

    @Test
    void registeringCallsOffAPurge() {
        ManagedTable table = writtenAfterItsDrop();
        beginPurge(table);

        assertThat(state(table)).isEqualTo("PURGING");
        register(table, "t");

        assertThat(ok(api.sluice()
                                .queryParams("table-id", table.id(), "kind", "purge")
                                .get("/tasks"))
                        .get("tasks"))
                .isEmpty();
        assertThat(table.commit().version()).isEqualTo(2);
    }

    @Test
    void tablesThatWereNotUsedLaterAreNotListedAndAPurgeOfOneIsNotUndone() {
        StagedTable staged = schema.stage("staged");
        staged.writeVersionZero();
        ManagedTable dropped = schema.managedTable("t");
        dropped.commit().publish();
        dropped.delete();

        JsonNode reply = ok(send("dry-run", true));
        assertThat(reply.findValuesAsText("table-id")).doesNotContain(staged.id(), dropped.id());

        beginPurge(dropped);
        assertThat(failure(dropped, "t")).contains("being purged");
    }

    @Test
    void aDroppedTableKeepsItsUnpublishedCommits() throws IOException {
        ManagedTable table = schema.managedTable("t");
        Proposal commit = table.commit();
        unpublish(table, List.of(commit));
        table.delete();

        assertThat(register(table, "t").at("/registered/0/latest-version").asLong())
                .isOne();

        table.awaitPublished();
        assertThat(table.log().published(1)).hasSameBinaryContentAs(commit.file());
    }

    @Test
    void aForgottenRootIsSearchedWhenItIsGiven(@TempDir Path root) {
        TestSchema elsewhere = S3Table.schemaAt(api, root.toString());
        ManagedTable table = elsewhere.managedTable("t");
        Backup.without(table.id()).restore();
        assertThat(entries(ok(send("dry-run", true)), "unregistered", table.id()))
                .hasSize(1);

        ok(api.classic().delete("/catalogs/" + elsewhere.catalog() + "?force=true"));

        assertThat(entries(ok(send("dry-run", true)), "unregistered", table.id()))
                .isEmpty();
        JsonNode reply = ok(
                send("table-id", table.id(), "storage-roots", array(root.toString()), "register", naming(table, "t")));
        assertThat(reply.get("registered")).hasSize(1);
        assertThat(schema.table("t").location()).isEqualTo(table.location());
    }

    @Test
    void aFolderThatSomethingElseHasClaimedIsNotRegistered(@TempDir Path root) {
        TestSchema elsewhere = S3Table.schemaAt(api, root.toString());
        ManagedTable table = elsewhere.managedTable("t");
        Backup.without(table.id()).restore();
        ok(api.classic().delete("/catalogs/" + elsewhere.catalog() + "?force=true"));
        ok(schema.register(Location.parse(table.location()).parent() + "/neighbour"));

        JsonNode reply = ok(
                send("table-id", table.id(), "storage-roots", array(root.toString()), "register", naming(table, "t")));

        assertThat(reply.at("/failed/0/reason").asText()).contains("overlaps");
        assertThat(schema.table("t").load().statusCode()).isEqualTo(404);
    }

    @Test
    void aNameThatIsTakenOrASecondNameIsAFailure() {
        ManagedTable holder = schema.managedTable("holder");
        ManagedTable table = schema.managedTable("t");
        Backup.without(table.id()).restore();

        assertThat(failure(table, "HOLDER")).contains("Another table is named");
        assertThat(failure(holder, "second")).contains("already registered as", holder.fullName());
    }

    @Test
    void aRootThatCannotBeSearchedIsReported() {
        JsonNode reply = ok(send("dry-run", true, "storage-roots", array("/" + "x".repeat(300))));

        assertThat(reply.get("failed").valueStream().filter(failure -> !failure.has("table-id")))
                .anyMatch(failure -> failure.get("reason").asText().contains("xxxxx"));
    }

    @Test
    void soIsOneThatDoesNotExist(@TempDir Path folder) {
        JsonNode reply = ok(send(
                "dry-run",
                true,
                "storage-roots",
                array(folder.resolve("misspelt").toString())));

        assertThat(reply.get("failed").findValuesAsText("reason")).anyMatch(reason -> reason.contains("misspelt"));
    }

    @Test
    void onS3ATableIsRefusedRolledForwardFoundAndRegistered() {
        String root = Minio.shared().newFolder();
        try (S3Table table = new S3Table(S3Table.schemaAt(api, root), "t")) {
            Backup backup = Backup.of(table.id());
            S3Table.Staged first = table.commit(1);
            table.publish(first);
            table.publish(table.commit(2));
            backup.restore();

            assertAhead(table.propose(table.stage(1)));
            assertThat(table.propose(first).statusCode()).isEqualTo(503);
            assertThat(recover(table).get("to-version").asLong()).isEqualTo(2);
            table.publish(table.commit(3));

            Backup.without(table.id()).restore();
            assertThat(entries(ok(send("dry-run", true)), "unregistered", table.id()))
                    .hasSize(1);
            schema = table.schema();
            register(table, "t");

            table.commit(4);
            assertThat(table.published(1)).isEqualTo(first.content());
        }
    }

    private ManagedTable writtenAfterItsDrop() {
        ManagedTable table = schema.managedTable("t");
        table.delete();
        Backup backup = Backup.of(table.id());
        ok(api.sluice().post("/dropped-tables/" + table.id() + "/restore"));
        table.commit().publish();
        backup.restore();
        return table;
    }

    /** With a task that is not yet due, as one that has failed before. */
    private static void beginPurge(TestTable table) {
        Backup.execute("""
                with begun as (update tables set status = 'PURGING', revision = revision + 1 where id = ?::uuid returning id)
                insert into tasks (table_id, kind, subscriber, payload, absorbing, due_at)
                select id, 'purge', '', '', false, now() + interval '1 day' from begun
                """, table.id());
    }

    private static String state(TestTable table) {
        return ok(send("table-id", table.id())).at("/unregistered/0/state").asText();
    }

    private JsonNode naming(TestTable table, String name) {
        return array(
                object("table-id", table.id(), "catalog", schema.catalog(), "schema", schema.name(), "name", name));
    }

    private JsonNode register(TestTable table, String name) {
        JsonNode reply = ok(send("table-id", table.id(), "register", naming(table, name)));
        assertThat(reply.get("failed")).isEmpty();
        return reply;
    }

    private String failure(TestTable table, String name) {
        JsonNode reply = ok(send("table-id", table.id(), "register", naming(table, name)));
        assertThat(reply.get("registered")).isEmpty();
        return reply.at("/failed/0/reason").asText();
    }
}
