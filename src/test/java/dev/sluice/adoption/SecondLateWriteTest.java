package dev.sluice.adoption;

import static dev.sluice.adoption.BucketTable.APPEND;
import static dev.sluice.adoption.BucketTable.MERGE;
import static dev.sluice.adoption.BucketTable.REMOVE_OLD;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two jobs have stalled at the adoption's version, and one overwrites the other after a release, or during one. */
@QuarkusTest
@Tag("full")
class SecondLateWriteTest extends InNewBucketFolder {
    @Test
    void theWatchFindsTheSecondWriteAndBothStayInTheTable() throws IOException {
        BucketTable orders = released();
        orders.write(1, APPEND, orders.newFile("first.parquet"));
        ok(orders.release());
        assertThat(ok(orders.release()).get("changed").asBoolean()).isFalse();
        orders.checkpoint(4);

        orders.write(1, APPEND, orders.newFile("second.parquet"));

        assertThat(awaitDeadWatch(orders).toString()).contains("overwritten");
        assertInvalid(orders.post("adopt"), "overwritten");
        assertThat(ok(orders.release()).get("warnings").toString())
                .contains("keeps its write")
                .doesNotContain("another write");
        assertThat(orders.liveFiles()).isEqualTo(2);
    }

    @Test
    void theSealRepeatsWhatAKeptWriteChangesAsNoChangeOfData() {
        BucketTable orders = adoptedWithOldFile();
        orders.write(
                2,
                MERGE,
                REMOVE_OLD,
                orders.newFile(),
                object("cdc", orders.newFile("_change_data/late.parquet").get("add")),
                object("txn", object("appId", "stream", "version", 7)),
                object("domainMetadata", object("domain", "own", "configuration", "{}", "removed", false)));

        ok(orders.release());

        List<ObjectNode> seal = orders.actions(3);
        assertThat(seal)
                .map(action -> action.fieldNames().next())
                .containsExactly("commitInfo", "protocol", "metaData", "remove", "add", "txn", "domainMetadata");
        assertThat(seal)
                .flatMap(action -> action.findValuesAsText("dataChange"))
                .containsExactly("false", "false");
    }

    @Test
    void aSecondWriteOfTheSameFilesIsSetAsideAndTheFirstStays() {
        BucketTable orders = adoptedWithOldFile();
        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        ok(orders.release());
        orders.vacuum("old.parquet");

        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("second.parquet"));

        assertInvalid(orders.keep(), "Version 3 conflicts", "the same files", "SET_ASIDE");
        ok(orders.setAside());
        assertThat(orders.livePaths()).containsExactly("first.parquet");
    }

    @Test
    void aKeptWriteStaysSettledOnceItsCopyIsDeleted() {
        BucketTable orders = adoptedWithOldFile();
        orders.write(2, MERGE, REMOVE_OLD, orders.newFile());
        ok(orders.release());

        orders.store().deleteFolder(FileCopies.parentFolder(orders.store()));

        assertThat(ok(orders.release()).get("changed").asBoolean()).isFalse();
        assertThat(orders.liveFiles()).isOne();
    }

    @Test
    void aMergeConflictsWithAKeptMergeButNotWithAKeptAppend() {
        BucketTable orders = released();
        orders.write(1, APPEND, orders.newFile("first.parquet"));
        ok(orders.release());
        orders.write(1, MERGE, orders.newFile("second.parquet"));
        ok(orders.release());

        orders.write(1, MERGE, orders.newFile("third.parquet"));

        assertInvalid(orders.release(), "Version 2 conflicts", "both read");
    }

    @Test
    void aStreamDoesNotWriteAKeptBatchAgain() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        orders.write(1, orders.newFile(), object("txn", object("appId", "stream", "version", 7)));
        orders.write(2, object("txn", object("appId", "stream", "version", 6)), APPEND);

        ok(orders.keep());

        assertThat(orders.actions(2))
                .map(action -> action.fieldNames().next())
                .containsExactly("commitInfo", "txn", "add");
        assertThat(orders.actions(2).get(1).at("/txn/version").asLong()).isEqualTo(7);
    }

    @Test
    void theCommitInTheSealsPlaceHasTheLastWord() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        JsonNode replaced = orders.newFile("replaced.parquet").get("add");
        orders.write(1, APPEND, object("add", replaced), orders.newFile("first.parquet"));
        orders.write(2, MERGE, object("remove", replaced), orders.newFile("later.parquet"));
        ok(orders.release());

        orders.write(1, APPEND, orders.newFile("second.parquet"));
        ok(orders.release());

        assertThat(orders.livePaths()).containsExactlyInAnyOrder("first.parquet", "later.parquet", "second.parquet");
    }

    @ParameterizedTest
    @CsvSource({
        "KEEP, KEEP, first.parquet second.parquet",
        "KEEP, SET_ASIDE, first.parquet",
        "SET_ASIDE, KEEP, second.parquet",
        "SET_ASIDE, SET_ASIDE, ''"
    })
    void eachWriteKeepsItsFateInALogThatBeginsWithTheFirst(String first, String second, String live)
            throws IOException {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        orders.write(1, APPEND, orders.newFile("first.parquet"));
        orders.checkpointAndClean(1);
        ok(orders.post("release", "writers-stopped", true, "late-write", first));
        ok(orders.post("adopt"));

        orders.write(1, APPEND, orders.newFile("second.parquet"));
        ok(orders.post("release", "writers-stopped", true, "late-write", second));

        assertThat(String.join(" ", orders.livePaths())).isEqualTo(live);
    }

    @Test
    void aWriteThatLandsDuringAReleaseIsNotTakenForTheFirst() {
        BucketTable orders = register();
        orders.write(1, APPEND, orders.newFile("first.parquet"));
        orders.write(2, APPEND);
        SavedWrite first = SavedWrite.inLog(orders.store(), 1);
        orders.write(1, MERGE, orders.newFile("second.parquet"));

        assertThatThrownBy(first::saveCommit).hasMessageContaining("overwritten version 1 again");
        for (LogRepair.Fate fate : List.of(LogRepair.Fate.REPLACED, LogRepair.Fate.DELETED)) {
            new LogRepair(1, first.name(), List.of(), List.of(), 0, null, fate, orders.actions(0))
                    .applyTo(orders.store());
        }

        assertThat(SavedWrite.find(orders.store(), 1)).isEmpty();
        assertThat(orders.operation(1)).isEqualTo("MERGE");
    }
}
