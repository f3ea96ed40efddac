package dev.sluice.retention;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.DeltaAction.CreateStaging;
import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.TableDrop;
import dev.sluice.model.Location;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.Name;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.TableStorage;
import dev.sluice.testing.Api;
import dev.sluice.testing.CapturedLog;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.ReplicaClock;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.logging.Level;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a purge does when the database, the storage and the clock disagree. */
@QuarkusTest
class CarefulPurgeTest {
    private final Api api = Api.local();
    private Path disk;
    private Path warehouse;
    private TestSchema schema;

    @Inject
    DataSource database;

    @Inject
    Gate gate;

    @Inject
    DeltaBackend backend;

    @Inject
    Purging purging;

    @Inject
    ReplicaClock clock;

    @BeforeEach
    void createWarehouse(@TempDir Path folder) {
        disk = folder.resolve("disk");
        warehouse = folder.resolve("warehouse");
        String catalog = Api.uniqueName("catalog");
        ok(api.classic()
                .body(object("name", catalog, "storage_root", warehouse.toString()))
                .post("/catalogs"));
        schema = api.newSchema(catalog, "sales");
    }

    @Test
    void aTableThatWasCreatedAfterTheBackupIsSpared() throws SQLException {
        StagedTable staged = schema.stage("orders");
        String backup = backUp(staged.id());
        ManagedTable table = staged.create();

        restoreDatabase(backup);

        assertSpared(table, "created after");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTableThatWasRestoredAfterTheBackupIsSpared(boolean droppedAgain) throws SQLException {
        ManagedTable table = schema.managedTable("orders");
        drop(table);
        String backup = backUp(table.id());
        ok(restore(table));
        if (droppedAgain) {
            drop(table);
        }

        restoreDatabase(backup);

        assertSpared(table, "restored after");
    }

    @Test
    void withoutAMarkALaterPublishedVersionSparesATable() throws Exception {
        ManagedTable table = schema.managedTable("orders");
        Proposal commit = table.propose();
        drop(table);
        commit.publish();
        Files.delete(mark(table));

        assertSpared(table, "00000000000000000001.json");
    }

    @Test
    void withoutAMarkAStagedCommitSparesAStagingTable() throws Exception {
        StagedTable staged = schema.stage("orders");
        String backup = backUp(staged.id());
        ManagedTable table = staged.create();
        Proposal commit = table.propose();
        Files.delete(mark(table));

        restoreDatabase(backup);

        assertSpared(table, "_staged_commits");
        assertThat(commit.file()).exists();
    }

    @Test
    void aPublishedFileThatIsNotTheRatifiedOneSparesATable() throws Exception {
        ManagedTable table = schema.managedTable("orders");
        Proposal other = table.propose();
        table.commit();
        drop(table);
        Files.copy(other.file(), table.log().published(1), StandardCopyOption.REPLACE_EXISTING);

        assertSpared(table, "version 1 is not the one");
    }

    @Test
    void refusedRequestsKeepNoTableFromItsPurge() throws Exception {
        StagedTable refused = schema.stage("orders");
        ManagedTable dropped = schema.managedTable("orders");
        dropped.propose();
        refused.tryCreate().then().statusCode(409);
        drop(dropped);
        schema.managedTable("orders");
        restore(dropped).then().statusCode(409);
        Files.delete(mark(dropped));

        expire(refused.id());
        expire(dropped.id());

        awaitPurged(refused.id(), refused.location());
        awaitPurged(dropped.id(), dropped.location());
    }

    @Test
    void aStagingTableThatNeverGotAFileIsPurgedFromANewWarehouse() throws SQLException {
        StagedTable staged = schema.stage("orders");

        expire(staged.id());

        awaitPurged(staged.id(), staged.location());
    }

    @Test
    void theLastTableOfAnOlderWarehouseIsPurgedAndThatIsLogged() throws Exception {
        ManagedTable table = schema.managedTable("orders");
        drop(table);
        ok(restore(table));
        drop(table);
        Files.delete(warehouse.resolve("tables/_sluice"));
        long bytes = Files.size(mark(table)) + Files.size(table.log().published(0));

        try (CapturedLog log = new CapturedLog(Purging.class.getName(), Level.INFO, "%s")) {
            expire(table.id());
            awaitPurged(table.id(), table.location());

            assertThat(log.lines())
                    .filteredOn(line -> line.contains(table.id()))
                    .singleElement()
                    .asString()
                    .contains(table.fullName(), "file://", "2 files of " + bytes + " bytes");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "warehouse", "warehouse/tables"})
    void anUnmountedWarehouseIsAnOutageAndNothingIsForgottenOrWritten(String mountPoint) throws Exception {
        ManagedTable live = schema.managedTable("live");
        ManagedTable dropped = schema.managedTable("dropped");
        ManagedTable restored = schema.managedTable("restored");
        StagedTable staged = schema.stage("staged");
        staged.writeVersionZero();
        drop(dropped);
        drop(restored);
        Proposal proposal = live.propose();

        Files.move(warehouse, disk);
        Path empty = Files.createDirectories(warehouse.resolveSibling(mountPoint.isEmpty() ? "other" : mountPoint));
        expire(dropped.id());

        proposal.send().then().statusCode(503);
        schema.create(staged.request()).then().statusCode(503);
        schema.stageRequest("new").then().statusCode(503);
        ok(restore(restored));
        assertThat(awaitTask(dropped.id(), "purge", "RETRYING")
                        .get("last-error")
                        .asText())
                .contains("unmounted");
        awaitTask(restored.id(), "mark", "RETRYING");
        assertThat(empty).isEmptyDirectory();
        assertThat(Files.exists(warehouse)).isEqualTo(!mountPoint.isEmpty());

        Files.deleteIfExists(warehouse.resolve("tables"));
        Files.deleteIfExists(warehouse);
        Files.move(disk, warehouse);

        ok(proposal.send());
        ok(schema.create(staged.request()));
        awaitPurged(dropped.id(), dropped.location());
        await().atMost(Duration.ofSeconds(30))
                .until(() -> Files.readString(mark(restored)).equals("3\n"));
    }

    @Test
    void publishingAndExportingWaitForAnUnmountedWarehouse() throws Exception {
        ManagedTable table = schema.managedTable("orders");
        ok(api.sluice().body(object("format", "delta")).put(table.path() + "/exports/plain"));
        await().until(() -> exportState(table).equals("CURRENT")
                && tasks(table.id(), "export").isEmpty());
        // A task that is not yet due holds up its line, so the commit's own tasks start only once the storage is gone.
        run("""
                insert into tasks (table_id, kind, subscriber, payload, absorbing, due_at)
                select table_id, 'export', id::text, '', false, now() + interval '1 day' from exports where table_id = ?::uuid
                union all select ?::uuid, 'publish', '', '', false, now() + interval '1 day'""", table.id(), table.id());
        table.commit();

        Files.move(warehouse, disk);
        run("update tasks set due_at = now() where table_id = ?::uuid", table.id());

        assertThat(awaitTask(table.id(), "publish", "RETRYING")
                        .get("last-error")
                        .asText())
                .contains("unmounted");
        await().until(() -> exportState(table).equals("FAILING"));
        assertThat(warehouse).doesNotExist();

        Files.move(disk, warehouse);
        table.awaitPublished();
        await().until(() -> exportState(table).equals("CURRENT"));
    }

    @Test
    void aReplicaWhoseClockIsAheadPurgesNothingEarly() {
        ManagedTable table = schema.managedTable("orders");
        drop(table);

        clock.whileAhead(Duration.ofDays(8), purging::run);

        ok(restore(table));
        table.commit();
    }

    @Test
    void stampsFromAReplicaWhoseClockIsBehindExpireNothing() throws SQLException {
        Stamp longAgo = new Stamp("admin", 0);
        ManagedTable table = schema.managedTable("orders");
        Permit<DeleteTable> permit = gate.admitSystem(new DeleteTable(TableId.active(UUID.fromString(table.id()))))
                .orElseThrow();
        UUID stagedId = UUID.randomUUID();
        Location location = TableLayout.managedTable(Location.parse(warehouse.toString()), stagedId);
        long before = System.currentTimeMillis();

        backend.drop(
                permit,
                new TableDrop(permit.table().id(), permit.table().revision(), table.fullName(), longAgo, List.of()));
        Name name = new Name("staged");
        backend.insert(
                gate.admitSystem(new CreateStaging(new SchemaName(schema.catalog(), schema.name()), name))
                        .orElseThrow(),
                TableState.staged(stagedId, name, TableStorage.managed(location, ManagedContract.STANDARD), longAgo),
                List.of());
        purging.run();

        assertThat(ok(api.sluice().get("/dropped-tables"))
                        .at("/dropped-tables/0/dropped-time")
                        .asLong())
                .isGreaterThanOrEqualTo(before);
        ok(restore(table));
        assertThat(gate.admitSystem(new DeleteTable(new TableId(stagedId, TableStatus.STAGED))))
                .isPresent();
    }

    @Test
    void draftsOfAKilledServerAreDeletedByTheNextAttempt() throws Exception {
        ManagedTable table = schema.managedTable("orders");
        ok(api.sluice().body(object("format", "delta")).put(table.path() + "/exports/plain"));
        await().until(() -> exportState(table).equals("CURRENT"));
        String draft = ".sluice-" + UUID.randomUUID();
        Path exported = Files.createFile(folder(table.location()).resolve("_delta_log/" + draft));
        Path published = table.log().published(0).resolveSibling(draft);
        String abandon = """
                insert into tasks (table_id, kind, subscriber, payload, absorbing, attempts, lease, due_at)
                select table_id, ?, case ? when 'export' then id::text else '' end, '', false, 1, gen_random_uuid(), now()
                from exports where table_id = ?::uuid""";

        run(abandon, "export", "export", table.id());
        await().until(() ->
                Files.notExists(exported) && tasks(table.id(), "export").isEmpty());

        Files.createFile(published);
        run(abandon, "publish", "publish", table.id());
        await().until(() -> Files.notExists(published));
    }

    private void assertSpared(ManagedTable table, String evidence) throws SQLException {
        try (CapturedLog log = new CapturedLog(Purging.class.getName(), Level.INFO, "%s")) {
            expire(table.id());

            JsonNode task = awaitTask(table.id(), "purge", "DEAD");

            assertThat(task.get("last-error").asText()).contains(evidence, "POST /api/sluice/v1/recover");
            assertThat(log.lines()).contains(task.get("last-error").asText());
            api.sluice()
                    .post("/tasks/" + task.get("id").asText() + "/retry")
                    .then()
                    .statusCode(204);
            task = awaitTask(table.id(), "purge", "DEAD");
            assertThat(table.log().published(0)).exists();
            api.sluice().delete("/tasks/" + task.get("id").asText());
        }
    }

    private void awaitPurged(String id, String location) {
        await().atMost(Duration.ofSeconds(30)).until(() -> backUp(id) == null);
        assertThat(folder(location)).doesNotExist();
    }

    private JsonNode awaitTask(String tableId, String kind, String state) {
        return await().until(
                        () -> tasks(tableId, kind).path(0),
                        task -> task.path("state").asText().equals(state));
    }

    private JsonNode tasks(String tableId, String kind) {
        return ok(api.sluice().queryParams("kind", kind, "table-id", tableId).get("/tasks"))
                .get("tasks");
    }

    private String exportState(ManagedTable table) {
        return ok(api.sluice().get(table.path() + "/exports/plain"))
                .get("state")
                .asText();
    }

    private void expire(String id) throws SQLException {
        run("update tables set dropped_at = 0, inserted_at = 0 where id = ?::uuid", id);
        purging.run();
    }

    /** The table's row, or null if it has none. */
    private String backUp(String id) throws SQLException {
        return run("select row_to_json(tables) from tables where id = ?::uuid", id);
    }

    private void restoreDatabase(String row) throws SQLException {
        run("delete from tables where id = (?::json ->> 'id')::uuid", row);
        run("insert into tables select * from json_populate_record(null::tables, ?::json)", row);
    }

    /** Returns the first value that the statement yields, if any. */
    private String run(String statement, String... parameters) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (int index = 0; index < parameters.length; index++) {
                prepared.setString(index + 1, parameters[index]);
            }
            prepared.execute();
            try (ResultSet rows = prepared.getResultSet()) {
                return rows != null && rows.next() ? rows.getString(1) : null;
            }
        }
    }

    private Response restore(ManagedTable table) {
        return api.sluice().post("/dropped-tables/" + table.id() + "/restore");
    }

    private static void drop(ManagedTable table) {
        table.delete().then().statusCode(204);
    }

    private static Path mark(ManagedTable table) {
        return folder(table.location()).resolve("_sluice_revision");
    }

    private static Path folder(String location) {
        return Path.of(URI.create(location)).getParent();
    }
}
