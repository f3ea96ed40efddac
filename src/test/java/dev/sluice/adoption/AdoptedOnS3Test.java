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
import dev.sluice.log.read.LogFollower;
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
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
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
        TestTable orders = register(folder.root().child("orders")).table();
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
        TestTable orders = register(location).table();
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
    void anOverwrittenAdoptionLeavesTheLogClosedToWritersByPath() {
        BucketTable orders = register();
        assertThat(ok(orders.post("adopt", "dry-run", true)).get("version").asLong())
                .isEqualTo(2);
        assertThat(ok(orders.post("adopt")).get("version").asLong()).isEqualTo(2);

        orders.write(1, orders.newFile());

        assertThat(LogFollower.open(orders.store()).isCatalogManaged()).isTrue();
        assertInvalid(orders.post("adopt"), "overwritten");
        assertThat(ok(orders.release()).get("warnings").toString()).contains("as version 1");
        assertThat(orders.table().property("delta.inCommitTimestampEnablementVersion"))
                .isEqualTo("3");
    }

    @Test
    void aWriteThatAnotherHasFollowedInTheSealsPlaceStaysInTheTable() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        orders.store().put(orders.store().root().child("second.parquet"), Content.of("rows"));

        orders.write(1, orders.newFile());
        orders.write(2, LogActions.add("second.parquet", 4));

        assertInvalid(orders.setAside(), "cannot be set aside");
        ok(orders.post("release", "writers-stopped", true, "late-write", "KEEP"));
        ok(orders.post("adopt"));
        assertThat(ok(new TestRuns(orders.table()).health()).get("files").asInt())
                .isEqualTo(2);
    }

    @Test
    void forADayNothingIsDeletedAndATaskReportsAnOverwrittenAdoption() {
        BucketTable orders = register();
        ok(orders.post("adopt"));

        for (String operation : List.of("vacuum", "clean-log")) {
            assertThat(new TestRuns(orders.table()).failure(operation, "retention", "PT0S", "force", true))
                    .contains("less than a day ago");
        }
        orders.write(1, orders.newFile());

        assertThat(awaitDeadWatch(orders).toString()).contains("overwritten");
        ok(orders.release());
        assertThat(tasks(orders.table().id(), "adoption-watch")).isEmpty();
    }

    @Test
    void forADayAReleaseNeedsTheOwnersWordThatNoWriterIsLeft() {
        BucketTable orders = register();
        ok(orders.post("adopt"));

        assertInvalid(orders.post("release"), "less than a day ago", "writers-stopped");
        assertThat(ok(orders.post("release", "dry-run", true)).get("warnings").toString())
                .contains("writers-stopped");

        assertThat(ok(orders.release()).get("version").asLong()).isEqualTo(3);
        assertThat(ok(orders.post("release")).get("changed").asBoolean()).isFalse();
    }

    @Test
    void aLateWriteThatAReleasedTablesCheckpointHidesOutlastsAVacuum() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        new TestRuns(orders.table()).run("checkpoint");
        ok(orders.release());
        Location checkpoint =
                TableLayout.logFolder(orders.store().root()).child(TableLayout.padded(2) + ".checkpoint.parquet");
        Location file = orders.store().root().child(BucketTable.LATE_FILE);

        orders.write(1, orders.newFile());

        JsonNode watch = awaitDeadWatch(orders);
        assertThat(watch.toString()).contains("mends the log", "_late_writes");
        assertThat(folder.stat(checkpoint)).isPresent();
        folder.delete(file);
        assertInvalid(orders.post("adopt"), "overwritten", "call release");
        assertThat(api.sluice().delete("/tasks/" + watch.get("id").asText()).asString())
                .contains("release its table");
        assertThat(ok(orders.release()).get("warnings").toString()).contains("as version 1");
        assertThat(folder.stat(checkpoint)).isEmpty();
        assertThat(folder.read(file)).hasContent("rows");
        ok(orders.post("adopt"));
        assertThat(orders.table().property("delta.inCommitTimestampEnablementVersion"))
                .isEqualTo("4");
        assertThat(ok(new TestRuns(orders.table()).health()).get("files").asInt())
                .isOne();
    }

    @Test
    void aLateWriteOverAnEarlierAdoptionStopsTheTableAndCanBeSetAside() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        ok(orders.release());
        ok(orders.post("adopt"));

        orders.write(1, LogActions.metaData(Columns.standard(), object("late", "yes")));

        assertThat(new TestRuns(orders.table()).failure("checkpoint")).contains("overwritten");
        assertInvalid(orders.release(), "Version 2 conflicts");
        ok(orders.setAside());
        assertThat(orders.operation(1)).isEqualTo("ADOPT TABLE");
        orders.write(1, orders.newFile());
        assertInvalid(orders.post("adopt"), "overwritten");
    }

    @Test
    void aDeletionVectorOnTopOfTheLateOneIsNoConflictAndRulesOutSettingItAside() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        ok(orders.release());
        JsonNode file = orders.newFile().get("add");
        orders.write(1, object("remove", file), withVector("add", file, "late"));
        orders.write(4, withVector("remove", file, "late"), withVector("add", file, "later"));

        assertInvalid(orders.setAside(), "cannot be set aside");
        assertThat(ok(orders.release()).get("warnings").toString()).contains("as version 1");
    }

    @Test
    void aWriteThatBeginsACleanedLogIsUndoneByTheSeal() throws IOException {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        JsonNode file = orders.newFile().get("add");
        orders.write(1, object("add", file), object("txn", object("appId", "stream", "version", 7)));
        orders.checkpointAndClean(1);

        ok(orders.setAside());

        assertThat(orders.actions(2))
                .map(action -> action.fieldNames().next())
                .containsExactly("commitInfo", "protocol", "metaData", "remove", "txn");
        assertThat(orders.actions(2).get(4).at("/txn/version").asLong()).isEqualTo(6);
        assertThat(tasks(orders.table().id(), "adoption-watch")).isEmpty();
        ok(orders.post("adopt"));
        assertThat(ok(new TestRuns(orders.table()).health()).get("files").asInt())
                .isZero();
    }

    private JsonNode awaitDeadWatch(BucketTable orders) {
        return await().atMost(Duration.ofSeconds(60))
                .until(
                        () -> tasks(orders.table().id(), "adoption-watch").get(0),
                        task -> task.toString().contains("DEAD"));
    }

    private static JsonNode withVector(String kind, JsonNode file, String inline) {
        return object(
                kind,
                file.<ObjectNode>deepCopy()
                        .set("deletionVector", object("storageType", "i", "pathOrInlineDv", inline)));
    }

    private BucketTable register() {
        return register(folder.root().child("orders"));
    }

    private BucketTable register(Location location) {
        return BucketTable.register(schema, stores.open(location));
    }
}
