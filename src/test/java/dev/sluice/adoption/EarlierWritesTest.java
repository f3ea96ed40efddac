package dev.sluice.adoption;

import static dev.sluice.adoption.BucketTable.APPEND;
import static dev.sluice.adoption.BucketTable.MERGE;
import static dev.sluice.adoption.BucketTable.REMOVE_OLD;
import static dev.sluice.adoption.BucketTable.removal;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The server has saved a late write, and a second job overwrites it before any release has settled it. */
@QuarkusTest
@Tag("full")
class EarlierWritesTest extends InNewBucketFolder {
    private static final JsonNode REPAIR = object("commitInfo", object("operation", "FSCK"));

    @Test
    void aWriteThatTheWatchHasSavedComesBackWithItsVacuumedFile() {
        BucketTable orders = released();
        orders.write(1, APPEND, orders.newFile("first.parquet"));
        awaitDeadWatch(orders);
        FileCopies first = SavedWrite.inLog(orders.store(), 1).files();

        orders.write(1, APPEND, orders.newFile("second.parquet"));
        orders.vacuum("first.parquet");

        JsonNode foreseen = ok(orders.post("release", "writers-stopped", true, "dry-run", true));
        assertThat(ok(orders.release()).get("warnings"))
                .isEqualTo(foreseen.get("warnings"))
                .asString()
                .contains("brings the earlier write", first.folder().toString());
        assertThat(orders.livePaths()).containsExactly("first.parquet", "second.parquet");
        assertThat(orders.store().read(orders.store().root().child("first.parquet")))
                .hasContent("rows");
    }

    @ParameterizedTest
    @CsvSource({"0, false", "4, false", "2, true"})
    void anUpdateComesBackAfterAVacuumHasDeletedWhatItReplaced(long checkpoint, boolean cleans) throws IOException {
        BucketTable orders = releasedWithOldFile();
        orders.writeSeen(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        if (cleans) {
            orders.checkpointAndClean(checkpoint);
        } else {
            orders.checkpoint(checkpoint);
        }
        orders.vacuum("old.parquet");

        orders.write(2, APPEND, orders.newFile("second.parquet"));
        ok(orders.release());

        assertThat(orders.livePaths()).containsExactly("first.parquet", "second.parquet");
        assertThat(orders.liveFiles()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"KEEP, second.parquet", "SET_ASIDE, first.parquet"})
    void theOwnerChoosesBetweenTwoThatConflictAndTheOtherStaysOut(String choice, String winner) {
        BucketTable orders = releasedWithOldFile();
        orders.writeSeen(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.vacuum("old.parquet");
        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("second.parquet"));

        assertInvalid(
                orders.release(),
                "With KEEP, the release leaves",
                "Another job's write conflicts",
                "With SET_ASIDE, the release brings");
        ok(orders.post("release", "writers-stopped", true, "late-write", choice));
        assertThat(orders.livePaths()).containsExactly(winner);

        orders.write(2, APPEND, orders.newFile("third.parquet"));
        assertThat(ok(orders.release()).get("warnings").toString()).doesNotContain("also held");
        assertThat(orders.livePaths()).containsExactly(winner, "third.parquet");
    }

    @Test
    void aHarmlessWriteThatWasSetAsideDoesNotComeBackUnlessItIsWrittenAgain() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        JsonNode first = orders.newFile("first.parquet");
        orders.write(1, APPEND, first);
        ok(orders.setAside());

        orders.write(1, APPEND, orders.newFile("second.parquet"));
        ok(orders.release());
        assertThat(orders.livePaths()).containsExactly("second.parquet");

        orders.write(1, APPEND, first);
        assertInvalid(orders.post("adopt"), "overwritten");
    }

    @Test
    void aWriteThatALaterCommitHasBuiltOnWinsAConflict() {
        BucketTable orders = releasedWithOldFile();
        orders.writeSeen(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.write(5, APPEND, removal("first.parquet"), orders.newFile("later.parquet"));

        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("second.parquet"));

        assertInvalid(orders.keep(), "the same files", "SET_ASIDE");
        ok(orders.setAside());
        assertThat(orders.livePaths()).containsExactly("later.parquet");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWriteThatACheckpointHasStaysBesideOneThatCannotBeSetAside(boolean isBuiltOn) throws IOException {
        BucketTable orders = releasedWithOldFile();
        orders.writeSeen(2, MERGE, orders.newFile("first.parquet"));
        orders.checkpoint(4);
        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("second.parquet"));
        if (isBuiltOn) {
            orders.write(5, APPEND, removal("second.parquet"), orders.newFile("later.parquet"));
        } else {
            orders.vacuum("old.parquet");
        }

        assertInvalid(orders.setAside(), "cannot be set aside", "With KEEP, the release brings");
        assertInvalid(orders.release(), "rows could be there twice", "late-write KEEP");
        ok(orders.keep());

        assertThat(orders.livePaths()).containsExactly("first.parquet", isBuiltOn ? "later.parquet" : "second.parquet");
    }

    @Test
    void aWriteThatTheTableNeedsBringsItsMetadata() {
        BucketTable orders = releasedWithOldFile();
        JsonNode metaData = LogActions.metaData(Columns.standard(), object("delta.appendOnly", "true"));
        orders.writeSeen(2, metaData, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.vacuum("old.parquet");

        orders.write(2, APPEND, orders.newFile("second.parquet"));

        assertInvalid(orders.keep(), "the metadata", "SET_ASIDE");
        assertThat(ok(orders.setAside()).get("warnings").toString()).contains("the table needs it");
        assertThat(orders.livePaths()).containsExactly("first.parquet");
        assertThat(orders.table().property("delta.appendOnly")).isEqualTo("true");
        assertThat(orders.table().property("delta.inCommitTimestampEnablementVersion"))
                .isEqualTo("5");
    }

    @Test
    void aRefusalOverTheSecondWriteAlsoTellsOfAConflictThatTheFirstBringsBack() {
        BucketTable orders = released();
        orders.write(4, MERGE, orders.newFile("merged.parquet"));
        orders.writeSeen(1, MERGE, orders.newFile("first.parquet"), orders.newFile("deleted.parquet"));
        orders.write(5, MERGE, removal("deleted.parquet"));

        orders.write(1, MERGE, orders.newFile("second.parquet"));

        assertInvalid(
                orders.release(), "With SET_ASIDE, the release brings", "Version 4 conflicts with that earlier write");
    }

    @Test
    void aRefusalDoesNotPromiseAReturnThatTheSealRulesOut() {
        BucketTable orders = adoptedWithOldFile();
        orders.writeSeen(2, LogActions.metaData(Columns.standard(), object("delta.appendOnly", "true")));

        orders.write(2, APPEND, orders.newFile("second.parquet"));

        assertInvalid(orders.release(), "With KEEP, the release leaves", "With SET_ASIDE, the release leaves");
    }

    @Test
    void aWriteThatOnlyRestatesAFileGivesWayToOneThatReplacesIt() {
        BucketTable orders = releasedWithOldFile();
        ObjectNode restated = LogActions.add("old.parquet", 4);
        restated.withObjectProperty("add").put("dataChange", false);
        orders.writeSeen(2, APPEND, restated);

        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("second.parquet"));
        orders.vacuum("old.parquet");
        ok(orders.keep());

        assertThat(orders.livePaths()).containsExactly("second.parquet");
    }

    @Test
    void aWriteThatTheLogBeginsWithIsNotSaidToBeLeftOut() throws IOException {
        BucketTable orders = releasedWithOldFile();
        orders.write(2, APPEND, orders.newFile("kept.parquet"));
        ok(orders.release());
        orders.writeSeen(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.checkpointAndClean(2);

        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("second.parquet"));

        assertInvalid(orders.keep(), "readers still see in a checkpoint", "With SET_ASIDE, the release brings");
        ok(orders.setAside());
        assertThat(orders.livePaths()).containsExactly("first.parquet", "kept.parquet");
    }

    @Test
    void aWriteComesBackAlthoughARepairHasRemovedWhatItReplaced() {
        BucketTable orders = releasedWithOldFile();
        orders.writeSeen(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.write(2, APPEND, orders.newFile("second.parquet"));
        orders.vacuum("old.parquet");
        orders.write(5, REPAIR, REMOVE_OLD);

        ok(orders.release());

        assertThat(orders.livePaths()).containsExactly("first.parquet", "second.parquet");
    }

    @Test
    void aWriteWhoseFileARepairHasRemovedIsNotSaidToBeKept() {
        BucketTable orders = released();
        orders.write(1, APPEND, LogActions.add("vacuumed.parquet", 4));
        orders.write(4, REPAIR, removal("vacuumed.parquet"));

        assertInvalid(orders.release(), "A repair has removed 'vacuumed.parquet'", "SET_ASIDE");
        assertThat(ok(orders.setAside()).get("warnings").toString()).contains("run its job again");
    }

    @Test
    void aWriteDoesNotComeBackOverAnUnseenDeleteThatACheckpointHas() throws IOException {
        BucketTable orders = releasedWithOldFile();
        orders.write(2, MERGE, REMOVE_OLD);
        orders.checkpoint(4);
        orders.overwriteUnseen(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        SavedWrite.inLog(orders.store(), 2).save();

        orders.write(2, APPEND, orders.newFile("second.parquet"));

        assertInvalid(orders.release(), "readers still see in a checkpoint", "does nothing about the earlier write");
        ok(orders.setAside());
        assertThat(orders.livePaths()).isEmpty();
    }

    @Test
    void aWriteThatLacksAFileStaysOut() {
        BucketTable orders = released();
        orders.writeSeen(1, APPEND, LogActions.add("lost.parquet", 4));

        orders.write(1, APPEND, orders.newFile("second.parquet"));

        assertInvalid(orders.release(), "lost.parquet", "With KEEP, the release leaves");
        ok(orders.keep());
        assertThat(orders.livePaths()).containsExactly("second.parquet");
    }

    @Test
    void ofTwoEarlierWritesThatConflictOnlyOneComesBack() {
        BucketTable orders = releasedWithOldFile();
        orders.writeSeen(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.writeSeen(2, MERGE, REMOVE_OLD, orders.newFile("second.parquet"));

        orders.write(2, APPEND, orders.newFile("third.parquet"));
        ok(orders.keep());

        assertThat(orders.livePaths()).containsExactly("first.parquet", "third.parquet");
    }
}
