package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.maintenance.Lake;
import dev.sluice.maintenance.TestRuns;
import dev.sluice.testing.PausedPublishing;
import dev.sluice.testing.Updates;
import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stalled writer by path replaces the adoption's commit after the server has last looked at it. */
@QuarkusTest
class OverwrittenAdoptionTest extends InNewLake {
    @Test
    void theTableTakesNoCommitUntilItIsAdoptedAgainWithThatWritersRows() throws IOException {
        PathTable orders = adopted();
        ObjectNode append = orders.newFile();
        orders.writeVersion(1, append);

        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(2))), "overwritten", "release and adopt");
        assertInvalid(orders.proposeClassic(orders.stage(2)), "overwritten");
        assertInvalid(orders.adopt(), "overwritten");
        assertThat(orders.table().latestVersion()).isOne();

        ok(orders.release());
        assertThat(ok(orders.adopt()).get("version").asLong()).isEqualTo(2);
        orders.commit();
        assertThat(orders.action(1, "add").get("path")).isEqualTo(append.at("/add/path"));
    }

    @Test
    void anAcknowledgedCommitIsAlreadyInTheLogWhereNoWriterByPathCanTakeItsVersion() {
        PathTable orders = adopted();
        PausedPublishing pause = PausedPublishing.of(orders.table());

        String staged = orders.commit().get("file-name").asText();

        assertThat(orders.log().published(2))
                .hasSameBinaryContentAs(orders.log().staged(staged));
        assertThat(ok(orders.table().load()).get("commits")).isEmpty();
        orders.writeVersion(1, orders.newFile());
        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(3))), "overwritten");
        pause.resume();
    }

    @Test
    void aRatifiedCommitIsNeitherAcknowledgedNorRefusedWhileTheLogIsOpen() {
        PathTable orders = adopted();
        ObjectNode ratified = orders.commit();
        orders.writeVersion(1, orders.newFile());

        Response resend = orders.table().update(Updates.addCommit(ratified));

        assertThat(resend.statusCode()).isEqualTo(500);
        assertThat(resend.asString()).contains("CommitStateUnknown", "overwritten");
        ok(orders.release());
        ok(orders.table().update(Updates.addCommit(ratified)));
    }

    @Test
    void noRequestOrCommitEndsTheWatch() throws IOException {
        PathTable orders = adopted();
        ok(orders.table().update(Updates.setProperties("sluice.adoptedAtVersion", "0")));
        ok(orders.table().update(Updates.removeProperties("sluice.adoptedAtVersion")));
        ObjectNode replacing = object("metaData", orders.action(1, "metaData"));
        replacing.withObject("/metaData/configuration").remove("sluice.adoptedAtVersion");
        ok(orders.table()
                .update(Updates.addCommit(
                        orders.log().stage(2, System.currentTimeMillis() + 1, object(), List.of(replacing)))));

        orders.writeVersion(1, orders.newFile());

        assertThat(orders.log().published(2)).exists();
        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(3))), "overwritten");
    }

    @Test
    void aWriteBehindALaterProtocolLeavesTimeTravelWhole() throws IOException {
        PathTable orders = adopted();
        ObjectNode protocol = object("protocol", orders.action(1, "protocol"));
        ObjectNode metaData = object("metaData", orders.action(1, "metaData"));
        long now = System.currentTimeMillis();
        ok(orders.table()
                .update(Updates.addCommit(orders.log().stage(2, now + 1, object(), List.of(protocol, metaData)))));
        orders.writeVersion(1, orders.newFile());

        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(3))), "overwritten");
        ok(orders.release());

        assertThat(orders.table().property("delta.inCommitTimestampEnablementVersion"))
                .isEqualTo("3");
        ok(orders.adopt());
        orders.commit();
    }

    @Test
    void aWriteBehindACheckpointIsKeptFromDeletionAndShowsAfterARelease() throws IOException {
        PathTable orders = adopted();
        TestRuns runs = new TestRuns(orders.table());
        orders.commit();
        runs.run("checkpoint");
        orders.writeVersion(1, orders.newFile());

        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(3))), "overwritten");
        AdoptedMaintenanceTest.assertDeletesNothing(orders, "overwritten");
        assertThat(runs.failure("checkpoint")).contains("overwritten");
        List<Path> files = orders.files();
        JsonNode foreseen = ok(orders.release("dry-run", true));
        assertThat(orders.files()).isEqualTo(files);
        JsonNode released = ok(orders.release());
        ok(orders.adopt());

        assertThat(released.get("warnings")).isEqualTo(foreseen.get("warnings"));
        assertThat(released.get("warnings").toString())
                .contains("is now version 1")
                .doesNotContain("twice");
        assertThat(ok(runs.health()).get("files").asInt()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"remove", "txn", "metaData"})
    void aReleaseNamesTheCommitThatConflicts(String kind) throws IOException {
        PathTable orders = adopted();
        JsonNode body = switch (kind) {
            case "remove" -> object("path", orders.action(0, "add").get("path"), "dataChange", true);
            case "txn" -> object("appId", "stream", "version", 7);
            default -> orders.action(1, "metaData");
        };
        ObjectNode action = object(kind, body);
        orders.commit();
        long later = System.currentTimeMillis() + 600_000;
        ok(orders.table().update(Updates.addCommit(orders.log().stage(3, later, object(), List.of(action)))));
        orders.writeVersion(1, orders.newFile(), kind.equals("metaData") ? orders.newFile() : action);

        assertThat(ok(orders.release()).get("warnings").toString()).contains("Version 3 was made without version 1");
    }

    @Test
    void aWriterThatAlsoCleansTheLogIsStillNoticed() throws IOException {
        PathTable orders = adopted();
        orders.writeVersion(1, orders.newFile());
        Engine engine = DefaultEngine.create(new Configuration());
        Table.forPath(engine, orders.folder().toString()).checkpoint(engine, 1);
        Files.delete(orders.log().published(0));

        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(2))), "overwritten");
        ok(orders.release());
        ok(orders.adopt());

        assertThat(ok(new TestRuns(orders.table()).health()).get("files").asInt())
                .isEqualTo(2);
    }

    @Test
    void aReleaseThatIsRefusedDeletesNothing() throws IOException {
        PathTable orders = adopted();
        orders.commit();
        new TestRuns(orders.table()).run("checkpoint");
        ObjectNode metaData = orders.action(0, "metaData").deepCopy();
        metaData.withObject("/configuration").put("note", "x".repeat(2_000_000));
        orders.writeVersion(1, object("metaData", metaData));
        List<Path> files = orders.files();

        assertInvalid(orders.release(), "limit");

        assertThat(orders.files()).isEqualTo(files);
    }

    @Test
    void aTableThatOnlyCopiedThePropertyTakesCommits() {
        Lake copy = Lake.onDisk(
                schema, staged -> staged.request().withObject("/properties").put("sluice.adoptedAtVersion", "1"));

        for (int version = 1; version <= 3; version++) {
            copy.commit(copy.file("part-" + version + ".parquet"));
        }

        assertThat(copy.table().latestVersion()).isEqualTo(3);
        copy.runs().force("vacuum");
    }

    @Test
    void aJobThatIsAboutToRenameItsDraftLosesIt() throws IOException {
        PathTable orders = external();
        Path log = orders.log().published(1).getParent();
        Path draft = Files.createFile(log.resolve(".00000000000000000001.json." + UUID.randomUUID() + ".tmp"));
        Path other = Files.createFile(log.resolve(".00000000000000000002.json.crc"));

        ok(orders.adopt());

        assertThat(draft).doesNotExist();
        assertThat(other).exists();
    }
}
