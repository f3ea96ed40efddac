package dev.sluice.adoption;

import static dev.sluice.adoption.PathTable.texts;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.recovery.Recoveries;
import dev.sluice.testing.Backup;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.PausedPublishing;
import dev.sluice.testing.Race;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ReleaseTest extends InNewLake {
    @Test
    void everyCommitIsPublishedAndTheCatalogsFeaturesGo() throws IOException {
        PathTable orders = adoptedLongAgo();
        PausedPublishing pause = PausedPublishing.of(orders.table());
        String staged = orders.commit().get("file-name").asText();

        JsonNode plan = ok(orders.release("dry-run", true));
        assertThat(orders.log().published(2)).doesNotExist();
        JsonNode reply = ok(orders.release());
        pause.resume();

        assertThat(reply).isEqualTo(plan.<ObjectNode>deepCopy().put("dry-run", false));
        assertThat(reply.get("reader-features")).isEmpty();
        assertThat(texts(reply.get("writer-features")))
                .containsExactly("appendOnly", "inCommitTimestamp", "invariants");
        assertThat(orders.log().published(2))
                .hasSameBinaryContentAs(orders.log().staged(staged));
        assertThat(orders.action(3, "protocol").has("readerFeatures")).isFalse();
        assertThat(orders.action(3, "metaData").get("configuration").toString()).doesNotContain("tableId", "sluice");
        assertThat(orders.type()).isEqualTo("EXTERNAL");
        assertThat(orders.table().property("io.unitycatalog.tableId")).isNull();
        assertThat(ok(orders.release()).get("changed").asBoolean()).isFalse();
    }

    @Test
    void aNewCommitIsRefusedButAResendIsStillRecognised() {
        PathTable orders = adopted();
        ObjectNode ratified = orders.commit();
        ok(orders.release());

        ok(orders.table().update(Updates.addCommit(ratified)));
        ok(orders.proposeClassic(ratified));
        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(4))), "managed tables only");
        assertInvalid(orders.proposeClassic(orders.stage(2)), "not managed");
    }

    @Test
    void aReleasedTableFollowsItsLogAndCanBeAdoptedAgain() {
        PathTable orders = adopted();
        ok(orders.release());
        orders.writeVersion(3, LogActions.commitInfo(System.currentTimeMillis() + 1, object()), orders.newFile());

        assertThat(ok(api.sluice().post(orders.table().path() + "/refresh"))
                        .get("version")
                        .asLong())
                .isEqualTo(3);
        assertThat(ok(orders.adopt()).get("version").asLong()).isEqualTo(4);

        assertThat(orders.table().property("delta.inCommitTimestampEnablementVersion"))
                .isEqualTo("1");
        assertThat(orders.table().property("sluice.adoptedAtVersion")).isEqualTo("4");
        orders.commit();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noAcknowledgedCommitIsLostToAReleaseAmongWriters(boolean recent) throws IOException {
        PathTable orders = recent ? adopted() : adoptedLongAgo();
        String id = orders.table().id();
        Map<Long, String> acknowledged = new ConcurrentHashMap<>();

        Race.run(4, runner -> {
            if (runner == 0) {
                await().atMost(Duration.ofSeconds(60)).until(() -> acknowledged.size() >= 5);
                return ok(orders.release()).get("version").asLong();
            }
            return commitUntilReleased(orders, acknowledged);
        });

        long released = Collections.max(acknowledged.keySet()) + 1;
        assertThat(orders.action(released, "commitInfo").get("operation").asText())
                .isEqualTo("RELEASE TABLE");
        assertThat(orders.log().published(released + 1)).doesNotExist();
        acknowledged.forEach((version, file) -> assertThat(orders.log().published(version))
                .hasSameBinaryContentAs(orders.log().staged(file)));
        assertThat(tasks(id, "handover")).isEmpty();
    }

    @Test
    void exportsEndWithTheRelease() {
        PathTable orders = adopted();
        Path exported = folderOf(export(orders, "plain", "format", "delta")).resolve("_delta_log");

        assertThat(ok(orders.release()).get("warnings").toString()).contains("exports are deleted");

        awaitNoExports(orders);
        assertThat(exported).doesNotExist();
    }

    @Test
    void aTableInAStorageRootStaysThereAndOutlivesItsDrop() throws IOException {
        String catalog = ok(api.createCatalogAt(lake.toString())).get("name").asText();
        PathTable orders = PathTable.of(api.newSchema(catalog, "sales").managedTable("orders"));
        String id = orders.table().id();

        JsonNode reply = ok(orders.release());
        assertThat(texts(reply.get("reader-features"))).containsExactly("deletionVectors", "v2Checkpoint");
        assertThat(reply.get("warnings").toString()).contains("inside a storage root");
        ok(api.createCatalogAt(lake.toString()));
        ok(orders.adopt());
        orders.commit();
        ok(orders.release());
        List<Path> files = orders.files();
        orders.table().delete().then().statusCode(204);

        api.sluice().post("/dropped-tables/" + id + "/restore").then().statusCode(404);
        Recoveries.send("table-id", id).then().statusCode(404);
        assertThat(orders.files()).isEqualTo(files);
    }

    @Test
    void aRepeatRepairsADatabaseThatWasRestoredToBeforeTheRelease() {
        PathTable orders = adopted();
        export(orders, "plain", "format", "delta");
        Backup backup = Backup.of(orders.table().id());
        orders.commit();
        ok(orders.release());
        backup.restore();
        Recoveries.assertAhead(orders.table().update(Updates.addCommit(orders.stage(2))));

        assertThat(ok(orders.release()).get("version").asLong()).isEqualTo(3);

        assertThat(orders.type()).isEqualTo("EXTERNAL");
        assertThat(orders.log().published(4)).doesNotExist();
        awaitNoExports(orders);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterAnOverwrittenAdoptionARatifiedCommitIsPublishedOrNamed(boolean displaced) throws IOException {
        PathTable orders = adoptedLongAgo();
        PausedPublishing pause = PausedPublishing.of(orders.table());
        ObjectNode commit = orders.commit();
        String staged = commit.get("file-name").asText();
        orders.writeVersion(1, orders.newFile());
        if (displaced) {
            orders.writeVersion(2, orders.newFile());
        }

        JsonNode reply = ok(orders.mend());
        pause.resume();

        assertThat(reply.get("warnings").toString().contains(staged)).isEqualTo(displaced);
        assertThat(orders.log().published(2)).exists();
        orders.table().update(Updates.addCommit(commit)).then().statusCode(displaced ? 400 : 200);
        assertThat(orders.type()).isEqualTo("EXTERNAL");
    }

    @Test
    void aTableWhoseStorageIsAheadMustBeRecoveredFirst() {
        PathTable orders = adopted();
        orders.log().publish(2, orders.stage(2).get("file-name").asText());

        Recoveries.assertAhead(orders.release());

        assertThat(orders.type()).isEqualTo("MANAGED");
    }

    @Test
    void aCommitThatCannotBePublishedLeavesTheTableManagedAndOpen() throws IOException {
        PathTable orders = adoptedLongAgo();
        PausedPublishing pause = PausedPublishing.of(orders.table());
        Path staged = orders.log().staged(orders.commit().get("file-name").asText());
        Files.writeString(staged, "{}\n", StandardOpenOption.APPEND);

        assertInvalid(orders.release(), "deleted or changed");
        pause.resume();

        assertThat(orders.type()).isEqualTo("MANAGED");
        ok(orders.table().update(Updates.setComment("Still open")));
    }

    /** As a real writer does, it resends after a 503 and rebases after a 409. */
    private static long commitUntilReleased(PathTable table, Map<Long, String> acknowledged) {
        for (int attempt = 0; attempt < 1_000; attempt++) {
            JsonNode latest = ok(table.table().load()).get("latest-table-version");
            if (latest == null) {
                return attempt;
            }
            ObjectNode commit = table.stage(latest.asLong() + 1);
            int status = await().atMost(Duration.ofSeconds(60))
                    .pollInterval(Duration.ofMillis(5))
                    .until(() -> table.table().update(Updates.addCommit(commit)).statusCode(), code -> code != 503);
            assertThat(status).isIn(200, 400, 409);
            if (status == 200) {
                acknowledged.put(latest.asLong() + 1, commit.get("file-name").asText());
            }
        }
        throw new AssertionError("The table was never released");
    }

    private void awaitNoExports(PathTable table) {
        await().atMost(Duration.ofSeconds(60))
                .until(() -> ok(api.sluice().get(table.table().path() + "/exports"))
                        .get("exports")
                        .isEmpty());
    }
}
