package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.maintenance.TestRuns;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.testing.Api;
import dev.sluice.testing.Backup;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.Minio;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

@QuarkusTest
class AdoptedOnS3Test extends InNewLake {
    @Inject
    ObjectStores stores;

    private ObjectStore folder;

    @BeforeEach
    void openFolder() {
        folder = stores.open(Location.parse(Minio.shared().newFolder()));
    }

    @Test
    void credentialsAndThePurgeReachOnlyTheTablesFolder() {
        Location neighbour = folder.root().child("orders2/part");
        folder.put(neighbour, Content.of("kept"));
        TestTable orders = register(folder.root().child("orders"));
        String id =
                ok(api.sluice().post(orders.path() + "/adopt")).get("table-id").asText();

        try (S3Client writer = Minio.shared().client(ok(orders.credentials("READ_WRITE")))) {
            writer.putObject(
                    put -> put.bucket(Minio.BUCKET).key(folder.root().key() + "/orders/part"),
                    RequestBody.fromString("rows"));
            assertThatThrownBy(() -> writer.deleteObject(
                            delete -> delete.bucket(Minio.BUCKET).key(neighbour.key())))
                    .hasMessageContaining("Denied");
        }
        orders.delete().then().statusCode(204);
        Backup.execute("update tables set dropped_at = 0 where id = ?::uuid", id);

        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(folder.walk(folder.root()).map(ObjectStore.Entry::location))
                        .containsExactly(neighbour));
    }

    /** The folder has the shape of those for which the server uses its store's own role. */
    @Test
    void theServersRoleDoesNotStandInForTheExternalLocations() {
        Location location = folder.root().child("tables/" + UUID.randomUUID());
        TestTable orders = register(location);
        String name = Api.uniqueName("cover");
        ok(api.createCredential(name, Minio.ROLE));
        ok(api.classic()
                .body(object("name", name, "url", location.toString(), "credential_name", name))
                .post("/external-locations"));
        ok(api.sluice().post(orders.path() + "/adopt"));
        ok(api.classic().queryParam("force", true).delete("/credentials/" + name));

        assertRefused(
                api.sluice().post(orders.path() + "/release"),
                503,
                "InternalServerErrorException",
                "lost its credential");
    }

    @Test
    void forADayNothingIsDeletedAndATaskReportsAnOverwrittenAdoption() {
        Location location = folder.root().child("orders");
        TestTable orders = register(location);
        ok(api.sluice().post(orders.path() + "/adopt"));

        for (String operation : List.of("vacuum", "clean-log")) {
            assertThat(new TestRuns(orders).failure(operation, "retention", "PT0S", "force", true))
                    .contains("less than a day ago");
        }
        write(location, 1, newFile(location));

        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(
                        () -> assertThat(tasks(orders.id(), "adoption-watch").toString())
                                .contains("DEAD", "overwritten"));
        ok(api.sluice().post(orders.path() + "/release"));
        assertThat(tasks(orders.id(), "adoption-watch")).isEmpty();
    }

    @Test
    void afterAReleaseTheTaskOnlyReportsALateWriteAndAnotherReleaseUncoversIt() {
        Location location = folder.root().child("orders");
        TestTable orders = register(location);
        ok(api.sluice().post(orders.path() + "/adopt"));
        new TestRuns(orders).run("checkpoint");
        ok(api.sluice().post(orders.path() + "/release"));
        Location checkpoint = TableLayout.logFolder(location).child(TableLayout.padded(1) + ".checkpoint.parquet");

        write(location, 1, newFile(location));

        await().atMost(Duration.ofSeconds(60))
                .until(() -> tasks(orders.id(), "adoption-watch").toString().contains("mends the log"));
        assertThat(folder.stat(checkpoint)).isPresent();
        assertInvalid(api.sluice().post(orders.path() + "/adopt"), "overwritten", "call release");
        String task = tasks(orders.id(), "adoption-watch").get(0).get("id").asText();
        assertThat(api.sluice().delete("/tasks/" + task).asString()).contains("release its table");
        JsonNode mended = ok(api.sluice().post(orders.path() + "/release"));
        assertThat(mended.get("warnings").toString()).contains("as version 1");
        assertThat(folder.stat(checkpoint)).isEmpty();
        ok(api.sluice().post(orders.path() + "/adopt"));
        assertThat(orders.property("delta.inCommitTimestampEnablementVersion")).isEqualTo("3");
        assertThat(ok(new TestRuns(orders).health()).get("files").asInt()).isOne();
    }

    @Test
    void aLateWriteOverAnEarlierAdoptionStopsTheTableAndCanBeSetAside() {
        Location location = folder.root().child("orders");
        TestTable orders = register(location);
        for (String call : List.of("/adopt", "/release", "/adopt")) {
            ok(api.sluice().post(orders.path() + call));
        }

        write(location, 1, LogActions.metaData(Columns.standard(), object("late", "yes")));

        assertThat(new TestRuns(orders).failure("checkpoint")).contains("overwritten");
        assertInvalid(api.sluice().post(orders.path() + "/release"), "Version 2 conflicts");
        ok(api.sluice().body(object("late-write", "SET_ASIDE")).post(orders.path() + "/release"));
        assertThat(new PublishedFiles(stores.open(location))
                        .commitInfo(1)
                        .path("operation")
                        .asText())
                .isEqualTo("ADOPT TABLE");
        write(location, 1, newFile(location));
        assertInvalid(api.sluice().post(orders.path() + "/adopt"), "overwritten");
    }

    @Test
    void aDeletionVectorOnTopOfTheLateOneIsNoConflictAndRulesOutSettingItAside() {
        Location location = folder.root().child("orders");
        TestTable orders = register(location);
        ok(api.sluice().post(orders.path() + "/adopt"));
        ok(api.sluice().post(orders.path() + "/release"));
        JsonNode file = newFile(location).get("add");
        write(location, 1, object("remove", file), withVector("add", file, "late"));
        write(location, 3, withVector("remove", file, "late"), withVector("add", file, "later"));

        assertInvalid(
                api.sluice().body(object("late-write", "SET_ASIDE")).post(orders.path() + "/release"),
                "cannot be set aside");
        assertThat(ok(api.sluice().post(orders.path() + "/release"))
                        .get("warnings")
                        .toString())
                .contains("as version 1");
    }

    private static JsonNode withVector(String kind, JsonNode file, String inline) {
        return object(
                kind,
                file.<ObjectNode>deepCopy()
                        .set("deletionVector", object("storageType", "i", "pathOrInlineDv", inline)));
    }

    private JsonNode newFile(Location table) {
        folder.put(table.child("late.parquet"), Content.of("rows"));
        return LogActions.add("late.parquet", 4);
    }

    private void write(Location table, long version, JsonNode first, JsonNode... rest) {
        folder.put(TableLayout.publishedCommit(table, version), Content.of(LogActions.lines(first, List.of(rest))));
    }

    private TestTable register(Location location) {
        write(location, 0, LogActions.legacyProtocol(), LogActions.metaData(Columns.standard(), object()));
        ok(schema.create(TestSchema.externalRequest("orders").put("location", location.toString())));
        return schema.table("orders");
    }
}
