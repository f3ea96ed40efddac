package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.hooks.TestHooks;
import dev.sluice.maintenance.Lake;
import dev.sluice.maintenance.TestRuns;
import dev.sluice.model.Json;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.PausedPublishing;
import dev.sluice.testing.Race;
import dev.sluice.testing.Updates;
import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A stalled writer by path replaces the adoption's commit after the server has last looked at it. */
@QuarkusTest
class OverwrittenAdoptionTest extends InNewLake {
    @Test
    void theTableTakesNoCommitUntilItIsAdoptedAgainWithThatWritersRows() throws IOException {
        PathTable orders = adopted();
        ObjectNode append = orders.newFile();
        orders.writeVersion(1, append);

        assertInvalid(
                orders.table().update(Updates.addCommit(orders.stage(2))),
                "overwritten",
                "release with writers-stopped, and then adopt");
        assertInvalid(orders.proposeClassic(orders.stage(2)), "overwritten");
        assertInvalid(orders.adopt(), "overwritten");
        assertThat(orders.table().latestVersion()).isOne();

        ok(orders.mend());
        assertThat(ok(orders.adopt()).get("version").asLong()).isEqualTo(3);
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
        ok(orders.mend());
        ok(orders.table().update(Updates.addCommit(ratified)));
    }

    @Test
    void noRequestOrCommitEndsTheWatch() throws IOException {
        PathTable orders = adopted();
        ok(orders.table().update(Updates.setProperties("sluice.adoptedAtVersion", "0")));
        ok(orders.table().update(Updates.removeProperties("sluice.adoptedAtVersion")));
        ObjectNode replacing = object("metaData", orders.action(1, "metaData"));
        replacing.withObject("/metaData/configuration").remove("sluice.adoptedAtVersion");
        commit(orders, replacing);

        orders.writeVersion(1, orders.newFile());

        assertThat(orders.log().published(2)).exists();
        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(3))), "overwritten");
    }

    @Test
    void aKeptWritesMetadataOutlastsAnUnpublishedChangeToAProperty() throws IOException {
        PathTable orders = adoptedLongAgo();
        PausedPublishing pause = PausedPublishing.of(orders.table());
        commit(orders, withProperty(orders, "team", "sales"));
        JsonNode replaced = orders.action(0, "add");
        orders.writeVersion(1, LogActions.metaData(Columns.standard(), object("late", "yes")), removal(replaced));
        Files.delete(orders.folder().resolve(replaced.get("path").asText()));
        assertThat(orders.log().published(2)).doesNotExist();

        ok(orders.mend("late-write", "KEEP"));
        pause.resume();

        JsonNode properties = orders.action(3, "metaData").get("configuration");
        assertThat(properties.path("late").asText()).isEqualTo("yes");
        assertThat(properties.path("team").asText()).isEqualTo("sales");
    }

    @Test
    void aWriteBehindALaterProtocolLeavesTimeTravelWhole() throws IOException {
        PathTable orders = adopted();
        ObjectNode protocol = object("protocol", orders.action(1, "protocol"));
        ObjectNode metaData = object("metaData", orders.action(1, "metaData"));
        commit(orders, protocol, metaData);
        orders.writeVersion(1, orders.newFile());

        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(3))), "overwritten");
        assertInvalid(orders.mend("late-write", "KEEP"), "the metadata");
        ok(orders.mend("late-write", "SET_ASIDE"));

        assertThat(orders.table().property("delta.inCommitTimestampEnablementVersion"))
                .isEqualTo("1");
        assertThat(orders.action(1, "commitInfo").get("inCommitTimestamp").asText())
                .isEqualTo(orders.table().property("delta.inCommitTimestampEnablementTimestamp"));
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
        JsonNode foreseen = ok(orders.mend("dry-run", true));
        assertThat(orders.files()).isEqualTo(files);
        JsonNode released = ok(orders.mend());
        ok(orders.adopt());

        assertThat(released.get("warnings")).isEqualTo(foreseen.get("warnings"));
        assertThat(released.get("warnings").toString()).contains("as version 1").doesNotContain("conflicts");
        assertThat(ok(runs.health()).get("files").asInt()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "remove, the same files",
        "txn, the same batch",
        "property, the metadata",
        "schema, the metadata",
        "commitInfo, both read"
    })
    void aWriteThatConflictsCanOnlyBeSetAside(String kind, String reason) throws IOException {
        PathTable orders = adopted();
        ObjectNode reading = kind.equals("commitInfo") ? object() : object("isBlindAppend", true);
        ObjectNode action = switch (kind) {
            case "remove" -> removal(orders.action(0, "add"));
            case "txn" -> object("txn", object("appId", "stream", "version", 7));
            case "property" -> withProperty(orders, "delta.appendOnly", "true");
            case "schema" -> {
                ObjectNode metaData = orders.action(1, "metaData").deepCopy();
                JsonNode wider =
                        Json.parse("schema", metaData.get("schemaString").asText());
                wider.withArrayProperty("fields")
                        .add(object("name", "extra", "type", "string", "nullable", true, "metadata", object()));
                yield object("metaData", metaData.put("schemaString", wider.toString()));
            }
            default -> orders.newFile();
        };
        commit(orders, object("txn", object("appId", "another", "version", 1)));
        long later = System.currentTimeMillis() + 600_000;
        ok(orders.table().update(Updates.addCommit(orders.log().stage(3, later, reading, List.of(action)))));
        new TestRuns(orders.table()).run("checkpoint");
        orders.writeVersion(
                1,
                object("commitInfo", reading),
                orders.newFile(),
                Set.of("remove", "txn").contains(kind) ? action : orders.newFile());
        List<Path> files = orders.files();

        assertInvalid(orders.mend(), "Version 3 conflicts", "version 1", reason, "SET_ASIDE");
        assertInvalid(orders.mend("late-write", "KEEP"), reason, "SET_ASIDE");

        assertThat(orders.files()).isEqualTo(files);
        assertThat(ok(orders.mend("late-write", "SET_ASIDE")).get("version").asLong())
                .isEqualTo(4);
    }

    @Test
    void aStreamsNextBatchIsNoConflict() {
        PathTable orders = adopted();
        commit(orders, object("txn", object("appId", "stream", "version", 8)));
        orders.writeVersion(1, orders.newFile(), object("txn", object("appId", "stream", "version", 7)));

        assertThat(ok(orders.mend()).get("warnings").toString()).contains("as version 1");
    }

    @Test
    void aWriteThatIsSetAsideLeavesTheLogAndIsSavedWhereNoVacuumLooks() throws IOException {
        PathTable orders = adopted();
        List<JsonNode> adoption = orders.header(1);
        ObjectNode removal = removal(orders.action(0, "add"));
        commit(orders, removal, orders.newFile());
        ObjectNode late = orders.newFile();
        orders.writeVersion(1, removal, late);
        Path checksum = Files.createFile(orders.log().published(1).resolveSibling("00000000000000000001.crc"));
        List<Path> files = orders.files();

        JsonNode foreseen = ok(orders.mend("late-write", "SET_ASIDE", "dry-run", true));
        assertThat(orders.files()).isEqualTo(files);
        JsonNode released = ok(orders.mend("late-write", "SET_ASIDE"));

        assertThat(released.get("warnings")).isEqualTo(foreseen.get("warnings"));
        assertThat(orders.header(1)).isEqualTo(adoption);
        assertThat(checksum).doesNotExist();
        assertThat(orders.table().property("delta.inCommitTimestampEnablementVersion"))
                .isEqualTo("1");
        assertThat(ok(orders.mend("late-write", "SET_ASIDE")).get("changed").asBoolean())
                .isFalse();
        ok(orders.adopt());
        assertThat(ok(new TestRuns(orders.table()).health()).get("files").asInt())
                .isOne();

        Path file = orders.folder().resolve(late.at("/add/path").asText());
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        new TestRuns(orders.table()).force("vacuum");
        assertThat(file).doesNotExist();
        assertThat(orders.files())
                .filteredOn(copy -> copy.endsWith(file.getFileName()))
                .singleElement()
                .satisfies(copy -> {
                    assertThat(copy).hasContent("rows");
                    assertThat(Path.of(copy.getParent() + ".json")).content().contains(late.toString());
                    assertThat(released.get("warnings").toString())
                            .contains(copy.getParent().toString());
                });
    }

    @Test
    void anAdoptionComesBackWithoutItsStagedFileAndBetweenItsNeighboursInTime() throws IOException {
        PathTable orders = adopted();
        ok(orders.release());
        ok(orders.adopt());
        List<JsonNode> adoption = orders.header(3);
        long next = orders.commit().get("timestamp").asLong();
        new TestRuns(orders.table()).run("checkpoint");
        for (Path file : orders.files()) {
            if (file.getParent().endsWith("_staged_commits")) {
                Files.delete(file);
            }
        }
        orders.writeVersion(3, LogActions.add("deleted.parquet", 4));

        assertInvalid(orders.mend("late-write", "KEEP"), "deleted.parquet", "SET_ASIDE");
        ok(orders.mend("late-write", "SET_ASIDE"));

        assertThat(orders.header(3).subList(1, 3)).isEqualTo(adoption.subList(1, 3));
        assertThat(orders.action(3, "commitInfo").get("inCommitTimestamp").asLong())
                .isStrictlyBetween(
                        orders.action(2, "commitInfo").get("inCommitTimestamp").asLong(), next);
    }

    @Test
    void aFileOutsideTheTableIsNeverCopiedIntoIt() throws IOException {
        PathTable orders = adopted();
        Path secret = Files.writeString(lake.resolve("secret.parquet"), "another table's");
        orders.writeVersion(
                1,
                LogActions.add("../secret.parquet", 4),
                LogActions.add(secret.toUri().toString(), 4));

        assertInvalid(orders.mend(), "secret.parquet", "SET_ASIDE");
        ok(orders.mend("late-write", "SET_ASIDE"));

        assertThat(orders.files()).noneMatch(file -> file.endsWith("secret.parquet"));
    }

    @Test
    void theLogIsMendedOnlyOnceItsWritersAreStopped() throws IOException {
        PathTable orders = adopted();
        orders.writeVersion(1, orders.newFile());
        List<Path> files = orders.files();

        assertInvalid(orders.release(), "overwritten", "writers-stopped");
        assertInvalid(orders.release("late-write", "SET_ASIDE", "writers-stopped", false), "writers-stopped");

        assertThat(ok(orders.release("dry-run", true)).get("warnings").toString())
                .contains("writers-stopped", "as version 1");
        assertThat(orders.files()).isEqualTo(files);
    }

    @ParameterizedTest
    @EnumSource
    void aHookThatRefusesTheReleaseLeavesTheLogAsItWas(LateWriteChoice choice) throws IOException {
        PathTable orders = adopted();
        orders.commit();
        new TestRuns(orders.table()).run("checkpoint");
        ObjectNode late = orders.newFile();
        orders.writeVersion(1, late);
        List<Path> files = orders.files();
        TestHooks.of(schema).save("guard", TestHooks.lua("pre-commit", "require('hook').fail('frozen')"));

        assertInvalid(orders.mend("late-write", choice), "frozen");

        assertThat(orders.type()).isEqualTo("MANAGED");
        assertThat(orders.action(1, "add").get("path")).isEqualTo(late.at("/add/path"));
        assertThat(orders.files())
                .filteredOn(file -> !file.toString().contains("_late_writes"))
                .isEqualTo(files);
    }

    @Test
    void releasesThatRaceWithDifferentChoicesMendTheLogOnce() throws IOException {
        PathTable orders = adopted();
        orders.commit();
        orders.writeVersion(1, orders.newFile());

        List<JsonNode> replies =
                Race.run(4, runner -> ok(orders.mend("late-write", runner % 2 == 0 ? "KEEP" : "SET_ASIDE")));

        assertThat(orders.action(3, "commitInfo").get("operation").asText()).isEqualTo("RELEASE TABLE");
        assertThat(orders.log().published(4)).doesNotExist();
        boolean isSetAside = Files.readString(orders.log().published(1)).contains("ADOPT TABLE");
        assertThat(replies)
                .filteredOn(reply -> reply.get("changed").asBoolean())
                .singleElement()
                .asString()
                .contains(isSetAside ? "out of the table" : "as version 1");
        assertThat(orders.table().property("delta.inCommitTimestampEnablementVersion"))
                .isEqualTo(isSetAside ? "1" : "3");
    }

    @Test
    void aWriteThatOthersHaveBuiltOnCannotBeSetAside() throws IOException {
        PathTable orders = adopted();
        ObjectNode removal = removal(orders.action(0, "add"));
        commit(orders, removal);
        orders.writeVersion(1, removal, orders.newFile());
        orders.writeVersion(3, orders.newFile());

        assertInvalid(orders.mend(), "Version 2 conflicts", "cannot be set aside");
        assertInvalid(orders.mend("late-write", "SET_ASIDE"), "cannot be set aside");
        assertInvalid(orders.mend("late-write", "drop"), "late-write", "KEEP");
        assertThat(ok(orders.mend("late-write", "KEEP")).get("version").asLong())
                .isEqualTo(4);
    }

    @Test
    void neitherChoiceBringsBackAFileThatAVacuumHasDeleted() throws IOException {
        PathTable hidden = adopted();
        hidden.writeVersion(1, LogActions.add("deleted.parquet", 4));
        PathTable visible = adopted();
        JsonNode replaced = visible.action(0, "add");
        visible.writeVersion(1, removal(replaced), visible.newFile());
        Files.delete(visible.folder().resolve(replaced.get("path").asText()));

        assertInvalid(hidden.mend(), "is missing", "SET_ASIDE");
        assertInvalid(hidden.mend("late-write", "KEEP"), "is missing");
        assertInvalid(visible.mend("late-write", "SET_ASIDE"), "cannot be set aside");
        ok(hidden.mend("late-write", "SET_ASIDE"));
        ok(visible.mend());
    }

    @Test
    void aWriteThatOthersHaveBuiltOnAndThatLacksAFileIsKeptOnlyOnRequest() {
        PathTable orders = adopted();
        orders.writeVersion(1, LogActions.add("deleted.parquet", 4));
        orders.writeVersion(2, orders.newFile());

        assertInvalid(orders.mend(), "deleted.parquet", "cannot be set aside", "KEEP");

        assertThat(ok(orders.mend("late-write", "KEEP")).get("warnings").toString())
                .contains("deleted.parquet", "After the release, put it back or remove it");
    }

    @Test
    void aKeptWriteLeavesNoPropertyThatTheOldProtocolForbids() throws IOException {
        PathTable orders = adopted();
        commit(orders, withProperty(orders, "team", "sales"));
        orders.writeVersion(1, orders.newFile());

        assertThat(ok(orders.mend()).get("version").asLong()).isEqualTo(3);

        assertThat(PathTable.texts(orders.action(3, "protocol").get("writerFeatures")))
                .containsOnly("appendOnly", "invariants", "inCommitTimestamp");
        assertThat(orders.action(3, "metaData").get("configuration").toString())
                .contains("\"delta.inCommitTimestampEnablementVersion\":\"3\"")
                .doesNotContain("tableId", "sluice");
    }

    @Test
    void aWriterThatAlsoCleansTheLogIsStillNoticed() throws IOException {
        PathTable orders = adopted();
        orders.writeVersion(1, orders.newFile());
        Engine engine = DefaultEngine.create(new Configuration());
        Table.forPath(engine, orders.folder().toString()).checkpoint(engine, 1);
        Files.delete(orders.log().published(0));

        assertInvalid(orders.table().update(Updates.addCommit(orders.stage(2))), "overwritten");
        ok(orders.mend());
        ok(orders.adopt());

        assertThat(ok(new TestRuns(orders.table()).health()).get("files").asInt())
                .isEqualTo(2);
    }

    @Test
    void aReleaseThatIsRefusedDeletesNothing() throws IOException {
        PathTable orders = adopted();
        new TestRuns(orders.table()).run("checkpoint");
        ObjectNode metaData = orders.action(0, "metaData").deepCopy();
        metaData.withObject("/configuration").put("note", "x".repeat(2_000_000));
        orders.writeVersion(1, object("metaData", metaData));
        List<Path> files = orders.files();

        assertInvalid(orders.mend("late-write", "KEEP"), "limit");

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

    private static ObjectNode withProperty(PathTable table, String key, String value) throws IOException {
        ObjectNode action = object("metaData", table.action(1, "metaData"));
        action.withObject("/metaData/configuration").put(key, value);
        return action;
    }

    private static ObjectNode removal(JsonNode add) {
        return object("remove", object("path", add.get("path"), "dataChange", true));
    }

    private static void commit(PathTable table, JsonNode... actions) {
        long version = table.table().latestVersion() + 1;
        ok(table.table()
                .update(Updates.addCommit(
                        table.log().stage(version, System.currentTimeMillis() + 1, object(), List.of(actions)))));
    }
}
