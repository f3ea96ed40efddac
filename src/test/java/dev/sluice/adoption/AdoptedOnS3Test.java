package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.model.Location;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.testing.Api;
import dev.sluice.testing.Backup;
import dev.sluice.testing.Minio;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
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
    void soonAfterTheAdoptionAReleaseNeedsTheOwnersWordThatNoWriterIsLeft() {
        BucketTable orders = register(folder.root().child("orders"));
        ok(orders.post("adopt"));

        assertInvalid(orders.post("release"), "less than a week ago", "writers-stopped");
        assertThat(ok(orders.post("release", "dry-run", true)).get("warnings").toString())
                .contains("writers-stopped");

        assertThat(ok(orders.release()).get("version").asLong()).isEqualTo(3);
        assertThat(ok(orders.post("release")).get("changed").asBoolean()).isFalse();
    }

    private BucketTable register(Location location) {
        return BucketTable.register(schema, stores.open(location));
    }
}
