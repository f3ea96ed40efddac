package dev.sluice.adoption;

import static dev.sluice.adoption.BucketTable.MERGE;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.LogFollower;
import dev.sluice.maintenance.TestRuns;
import dev.sluice.maintenance.policy.Policies;
import dev.sluice.maintenance.policy.Schedule;
import dev.sluice.maintenance.table.MaintainedTables;
import dev.sluice.model.Location;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stalled writer overwrites an adoption that has its seal. */
@QuarkusTest
class LateWriteOnS3Test extends InNewBucketFolder {
    @Inject
    Policies policies;

    @Inject
    MaintainedTables tables;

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
                .isEqualTo("2");
    }

    @Test
    void aWriteThatAnotherHasFollowedInTheSealsPlaceStaysInTheTable() {
        BucketTable orders = register();
        ok(orders.post("adopt"));

        orders.write(1, orders.newFile());
        orders.write(2, orders.newFile("second.parquet"));

        assertInvalid(orders.setAside(), "cannot be set aside");
        ok(orders.keep());
        assertThat(orders.liveFiles()).isEqualTo(2);
    }

    @Test
    void aVacuumOrAShortRetentionIsRefusedAndATaskReportsAnOverwrittenAdoption() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        TestRuns runs = new TestRuns(orders.table());

        assertThat(runs.failure("vacuum")).contains("less than a week ago", "cannot be vacuumed");
        assertThat(runs.failure("clean-log", "retention", "PT0S", "force", true))
                .contains("less than a week ago", "at least 7 days");
        runs.run("clean-log");
        orders.write(1, orders.newFile());

        assertThat(awaitDeadWatch(orders).toString()).contains("overwritten");
        ok(orders.release());
        assertThat(watchOf(orders).get("state").asText()).isIn("WAITING", "RUNNING");
    }

    @Test
    void thePolicyPlansNoVacuumForTheWeekInWhichItWouldBeRefused() {
        BucketTable orders = released();
        ok(orders.post("adopt"));
        long adoptedAt = orders.store()
                .stat(TableLayout.publishedCommit(orders.store().root(), 4))
                .orElseThrow()
                .modifiedAt();

        Schedule.Step next = policies.nextSteps(tables.open(
                        tables.current(UUID.fromString(orders.table().id()))))
                .get(0);

        assertThat(next.operation()).isEqualTo(MaintenanceOperation.VACUUM);
        assertThat(Duration.ofMillis(next.dueAt() - adoptedAt))
                .isEqualTo(Duration.ofDays(7).plusHours(1));
    }

    @Test
    void aLateWriteThatAReleasedTablesCheckpointHidesOutlastsAVacuum() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        new TestRuns(orders.table()).run("checkpoint");
        ok(orders.release());
        Location checkpoint = orders.checkpointFile(2);
        Location file = orders.store().root().child(BucketTable.LATE_FILE);

        orders.write(
                1,
                orders.newFile(),
                object("cdc", orders.newFile("_change_data/late.parquet").get("add")));

        JsonNode watch = awaitDeadWatch(orders);
        assertThat(watch.toString()).contains("mends the log", "_late_writes");
        assertThat(orders.store().stat(checkpoint)).isPresent();
        Location changes = orders.store().root().child("_change_data/late.parquet");
        orders.store().delete(file);
        orders.store().delete(changes);
        assertInvalid(orders.post("adopt"), "overwritten", "call release");
        assertThat(api.sluice().delete("/tasks/" + watch.get("id").asText()).asString())
                .contains("release its table");
        assertThat(ok(orders.release()).get("warnings").toString()).contains("as version 1");
        assertThat(orders.store().stat(checkpoint)).isEmpty();
        assertThat(orders.store().read(file)).hasContent("rows");
        assertThat(orders.store().read(changes)).hasContent("rows");
        assertThat(orders.liveFiles()).isOne();
        assertThat(orders.table().property("delta.inCommitTimestampEnablementVersion"))
                .isEqualTo("2");
    }

    @Test
    void aLateWriteOverAnEarlierAdoptionStopsTheTableAndCanBeSetAside() {
        BucketTable orders = released();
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
        BucketTable orders = released();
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
        assertThat(watchOf(orders).get("state").asText()).isIn("WAITING", "RUNNING");
        assertThat(orders.liveFiles()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteThatALaterWriterMayHaveReadCanBeKeptDespiteAConflict(boolean hasCheckpoint) throws IOException {
        BucketTable orders = released();
        orders.write(1, MERGE, orders.newFile());
        orders.write(4, MERGE, orders.newFile("later.parquet"));
        if (hasCheckpoint) {
            orders.checkpoint(4);
        }

        assertInvalid(orders.release(), "both read", "later writers may have", "KEEP", "SET_ASIDE");
        ok(orders.post("release", "late-write", "SET_ASIDE", "dry-run", true));
        ok(orders.keep());

        assertThat(SavedWrite.find(orders.store(), 1)).hasSize(1);
        assertThat(orders.liveFiles()).isEqualTo(2);
    }

    @Test
    void aConflictingWriteThatNoLaterWriterCanHaveReadIsNotKept() throws IOException {
        BucketTable earlier = released();
        earlier.write(4, MERGE, earlier.newFile("earlier.parquet"));
        earlier.write(1, MERGE, earlier.newFile());
        BucketTable hidden = released();
        hidden.checkpoint(3);
        Location checkpoint = hidden.checkpointFile(3);
        byte[] outdated = hidden.store().read(checkpoint).readAllBytes();
        hidden.write(1, MERGE, hidden.newFile());
        hidden.write(4, MERGE, hidden.newFile("later.parquet"));
        hidden.store().put(checkpoint, new Content(outdated.length, () -> new ByteArrayInputStream(outdated)));

        assertInvalid(earlier.keep(), "both read", "SET_ASIDE");
        assertInvalid(hidden.keep(), "both read", "SET_ASIDE");
    }

    @Test
    void aRepairDoesNotFollowACommitThatCameAfterTheWriteWasFound() {
        BucketTable orders = register();
        orders.write(1, MERGE, orders.newFile());
        orders.write(2, orders.newFile("compared.parquet"));
        ObjectStore store = orders.store();
        LateWrite found = new LateWrite(SavedWrite.inLog(store, 1), 0, LogTail.after(store, 1), LateWrite.Place.IN_LOG);

        orders.write(3, MERGE, orders.newFile("later.parquet"));

        assertThat(found.readTail(LogFollower.at(store, 0)).version()).isEqualTo(2);
    }

    @Test
    void twoAppendsByDeltalakeDoNotConflict() {
        BucketTable orders = released();
        JsonNode append = object("commitInfo", object("operationParameters", object("mode", "Append")));
        orders.write(4, append, orders.newFile("earlier.parquet"));
        orders.write(1, append, orders.newFile());

        ok(orders.release());

        assertThat(orders.liveFiles()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKeptWritesMetadataHoldsUnlessALaterWriterWentByTheOld(boolean isFollowed) {
        BucketTable orders = register();
        JsonNode replaced = orders.newFile("vacuumed.parquet").get("add");
        orders.write(1, object("add", replaced));
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.write(
                2,
                LogActions.metaData(Columns.standard(), object("late", "yes")),
                object("remove", replaced),
                orders.newFile());
        orders.write(
                5,
                isFollowed
                        ? orders.newFile("later.parquet")
                        : LogActions.metaData(Columns.standard(), object("team", "sales")));
        orders.vacuum("vacuumed.parquet");

        assertInvalid(orders.setAside(), "a clean-up has deleted what it replaced");
        String warnings = ok(orders.keep()).get("warnings").toString();

        assertThat(LogFollower.open(orders.store())
                        .metaData()
                        .at("/configuration/late")
                        .asText())
                .isEqualTo(isFollowed ? "" : "yes");
        assertThat(warnings.contains("restore the table to version 2")).isEqualTo(isFollowed);
        assertThat(orders.table().property("delta.enableInCommitTimestamps")).isEqualTo("true");
        assertThat(orders.liveFiles()).isEqualTo(isFollowed ? 2 : 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKeptWritesMetadataTakesLaterChangesToCommentsAndProperties(boolean beginsLog) throws IOException {
        BucketTable orders = register();
        JsonNode replaced = orders.newFile("vacuumed.parquet").get("add");
        orders.write(1, described("old", object("stale", "yes", "dropped", "no")), object("add", replaced));
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.write(
                2,
                described("late", object("late", "yes", "dropped", "no")),
                object("remove", replaced),
                orders.newFile());
        orders.write(5, described("later", object("stale", "yes", "team", "sales")));
        orders.vacuum("vacuumed.parquet");
        if (beginsLog) {
            orders.checkpointAndClean(2);
        }

        ok(orders.keep());

        JsonNode metaData = LogFollower.open(orders.store()).metaData();
        assertThat(metaData.get("description").asText()).isEqualTo("later");
        assertThat(metaData.get("configuration").fieldNames())
                .toIterable()
                .filteredOn(key -> !key.startsWith("delta."))
                .containsExactlyInAnyOrder("late", "team");
    }

    @Test
    void undoingAWriteThatOnlyRestatesAFileLeavesThatFileInTheTable() throws IOException {
        BucketTable orders = register();
        ObjectNode file = orders.newFile("old.parquet");
        orders.write(1, file);
        ok(orders.post("adopt"));
        file.withObjectProperty("add").put("dataChange", false);
        orders.write(2, file);
        orders.checkpointAndClean(2);

        ok(orders.setAside());

        assertThat(orders.liveFiles()).isOne();
    }

    @Test
    void aRepeatedCallDoesNotSetASecondWriteAside() {
        BucketTable orders = released();
        ok(orders.post("adopt"));
        orders.write(1, orders.newFile("first.parquet"));
        orders.write(4, orders.newFile("second.parquet"));

        assertThat(ok(orders.setAside()).get("warnings").toString())
                .contains("also overwritten the adoption in version 1");
        assertInvalid(orders.setAside(), "version 1 conflicts with nothing");
        ok(orders.release());

        assertThat(orders.liveFiles()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteThatLandsBehindACleanedLogIsSavedAndLeavesTheTableAsItIs(boolean isReleased) throws IOException {
        BucketTable orders = released();
        orders.write(4, orders.newFile("later.parquet"));
        if (!isReleased) {
            ok(orders.post("adopt"));
        }
        orders.checkpoint(4);
        orders.write(1, orders.newFile());
        orders.checkpoint(1);
        LongStream.of(0, 2, 3).forEach(orders::delete);

        assertThat(ok(orders.release()).get("warnings").toString())
                .contains("cleaned up past it", "_late_writes")
                .doesNotContain("deleted before");

        assertThat(SavedWrite.find(orders.store(), 1)).hasSize(1);
        assertThat(orders.operation(isReleased ? 5 : 7)).isEqualTo("RELEASE TABLE");
        assertThat(orders.liveFiles()).isOne();
    }

    @Test
    void theWatchOutlastsACleanUpAndSavesAWriteThatLandsJustBeforeTheLogBegins() throws IOException {
        BucketTable orders = released();
        orders.checkpointAndClean(2);
        JsonNode due = watchOf(orders).get("due-time");
        await().atMost(Duration.ofSeconds(60))
                .until(
                        () -> watchOf(orders),
                        task -> task.get("state").asText().equals("WAITING")
                                && !task.get("due-time").equals(due));

        orders.write(1, orders.newFile(), LogActions.add("vacuumed.parquet", 4));

        assertThat(ok(orders.release()).get("warnings").toString())
                .contains("cleaned up past it", "vacuumed.parquet", "deleted before");
        assertThat(SavedWrite.find(orders.store(), 1)).hasSize(1);
        assertThat(orders.liveFiles()).isZero();
    }

    @Test
    void aWriteConflictsWithTheMetadataThatAReleaseHasRestatedForAnother() {
        BucketTable orders = released();
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.write(1, LogActions.metaData(Columns.standard(), object("delta.appendOnly", "true")));
        orders.write(7, object("commitInfo", object()));
        ok(orders.keep());

        orders.write(4, orders.newFile());

        assertInvalid(orders.release(), "Version 8 conflicts", "the metadata");
    }

    @Test
    void aReleaseTellsOfASavedWriteThatWasCleanedOutOfTheLogAndEndsItsTask() throws IOException {
        BucketTable orders = released();
        orders.checkpoint(3);
        orders.write(1, orders.newFile(), LogActions.add("vacuumed.parquet", 4));
        awaitDeadWatch(orders);
        LongStream.range(0, 3).forEach(orders::delete);
        ok(orders.post("adopt"));

        assertThat(ok(orders.release()).get("warnings").toString()).contains("may lack that write");
        JsonNode foreseen = ok(orders.post("release", "dry-run", true));
        JsonNode warnings = ok(orders.release()).get("warnings");

        assertThat(warnings)
                .isEqualTo(foreseen.get("warnings"))
                .asString()
                .contains("may lack that write", "_late_writes", "vacuumed.parquet");
        assertThat(tasks(orders.table().id(), "adoption-watch").findValuesAsText("subscriber"))
                .containsExactly("4");
    }

    private static JsonNode described(String comment, JsonNode properties) {
        ObjectNode action = LogActions.metaData(Columns.standard(), properties);
        action.withObjectProperty("metaData").put("description", comment);
        return action;
    }

    private static JsonNode withVector(String kind, JsonNode file, String inline) {
        return object(
                kind,
                file.<ObjectNode>deepCopy()
                        .set("deletionVector", object("storageType", "i", "pathOrInlineDv", inline)));
    }
}
