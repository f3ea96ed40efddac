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
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A second job overwrites a late write before the server has seen it. No release may then take from readers what they still see. */
@QuarkusTest
@Tag("full")
class UnseenWriteTest extends InNewBucketFolder {
    @Test
    void aReleasePointsToItsFiles() {
        BucketTable orders = register();
        orders.newFile("first.parquet");
        ok(orders.post("adopt"));
        FileCopies spares = SpareCopies.of(orders.store(), 1);

        orders.write(1, APPEND, orders.newFile("second.parquet"));

        assertThat(ok(orders.release()).get("warnings").toString()).contains("look for them in '" + spares.folder());
        assertThat(spares.has(orders.store().root().child("first.parquet"))).isTrue();
    }

    @Test
    void aReleaseIsRefusedWhileTheTableLacksAFileThatItMayHaveReplaced() {
        BucketTable orders = releasedWithOldFile();
        orders.vacuum("old.parquet");

        orders.write(2, APPEND, orders.newFile("second.parquet"));

        assertInvalid(orders.release(), "old.parquet' is missing", "_late_writes", "remove no file", "KEEP");
        assertInvalid(orders.post("adopt"), "overwritten");
        orders.newFile("old.parquet");
        ok(orders.release());
    }

    @Test
    void theOwnerIsToldToRemoveAMissingFileOnlyOnceTheOthersAreBack() {
        BucketTable orders = register();
        orders.write(1, orders.newFile("old.parquet"));
        JsonNode second = orders.newFile("second.parquet");
        ok(orders.post("adopt"));
        ok(orders.release());
        List.of("old.parquet", "second.parquet").forEach(orders::vacuum);

        orders.write(2, APPEND, second);

        assertThat(orders.release().asString()).contains("is missing").doesNotContain("repair");
        assertThat(ok(orders.keep()).get("warnings").toString()).contains("old.parquet' is missing", "repair");
        assertHasRows(orders, "second.parquet");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLogThatWasCleanedUpPastItGetsItsFilesBack(boolean isFollowed) throws IOException {
        BucketTable orders = register();
        JsonNode first = orders.newFile("first.parquet");
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.write(1, APPEND, first);
        orders.checkpointAndClean(3);
        if (isFollowed) {
            orders.overwriteUnseen(1, APPEND);
        }
        orders.vacuum("first.parquet");

        ok(orders.release());

        assertHasRows(orders, "first.parquet");
    }

    @Test
    void aCheckpointThatStaysGetsItsFilesBack() throws IOException {
        BucketTable orders = register();
        JsonNode first = orders.newFile("first.parquet");
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.write(1, APPEND, first, orders.newFile("uncopied.parquet"));
        orders.checkpoint(3);
        orders.overwriteUnseen(1, APPEND, orders.newFile("second.parquet"));
        List.of("first.parquet", "uncopied.parquet").forEach(orders::vacuum);

        assertThat(ok(orders.setAside()).get("warnings").toString()).contains("uncopied.parquet' is missing");

        assertHasRows(orders, "first.parquet");
    }

    @ParameterizedTest
    @CsvSource({"KEEP, later.parquet second.parquet", "SET_ASIDE, later.parquet"})
    void theOwnerChoosesIfALaterCommitHasBuiltOnIt(String choice, String live) {
        BucketTable orders = released();
        orders.write(4, MERGE, removal("first.parquet"), orders.newFile("later.parquet"));

        orders.write(1, APPEND, orders.newFile("second.parquet"));

        assertInvalid(orders.release(), "built on a lost write", "KEEP", "SET_ASIDE");
        ok(orders.post("release", "writers-stopped", true, "late-write", choice));
        assertThat(String.join(" ", orders.livePaths())).isEqualTo(live);
    }

    @Test
    void itsBatchNumberStaysIfACheckpointHasIt() throws IOException {
        BucketTable orders = released();
        orders.write(1, APPEND, object("txn", object("appId", "stream", "version", 5)));
        orders.checkpoint(3);

        orders.overwriteUnseen(1, APPEND, orders.newFile("second.parquet"));

        assertLeftAsReadersSeeIt(orders);
        assertThat(orders.store().stat(orders.checkpointFile(3))).isPresent();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itsChangeToADomainStaysIfACheckpointHasIt(boolean removesDomain) throws IOException {
        BucketTable orders = releasedWithDomain();
        orders.write(2, APPEND, domain("second", removesDomain));
        orders.checkpoint(4);

        orders.overwriteUnseen(2, APPEND, orders.newFile("second.parquet"));

        assertLeftAsReadersSeeIt(orders);
        assertThat(orders.store().stat(orders.checkpointFile(4))).isPresent();
    }

    @Test
    void aCompactedLogFileThatAloneRemovesADomainStays() {
        BucketTable orders = releasedWithDomain();
        Location compacted = compact(orders, 2, 4, domain("other", true));

        orders.write(2, APPEND, orders.newFile("second.parquet"));

        assertInvalid(orders.release(), compacted.fileName(), "write a checkpoint");
    }

    @Test
    void domainsThatTheCommitsExplainAreNoSignOfIt() throws IOException {
        BucketTable orders = register();
        ObjectNode removed = domain("gone", true);
        removed.withObjectProperty("domainMetadata").put("domain", "app.gone");
        orders.write(1, domain("first", false), removed);
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.checkpoint(4);

        orders.write(2, APPEND, orders.newFile("second.parquet"));

        ok(orders.release());
        assertThat(orders.livePaths()).containsExactly("second.parquet");
    }

    @Test
    void aWriteThatRestatesAFileDoesNotBringItBackIntoALogThatBeginsWithoutIt() throws IOException {
        BucketTable orders = releasedWithOldFile();
        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.checkpointAndClean(2);
        ObjectNode restated = LogActions.add("old.parquet", 4);
        restated.withObjectProperty("add").put("dataChange", false);

        orders.overwriteUnseen(2, APPEND, restated);

        assertThat(assertLeftAsReadersSeeIt(orders)).containsExactly("first.parquet");
    }

    @Test
    void aDeleteIsNotSaidToBeKeptBecauseACompactionHasRemovedTheSameFile() throws IOException {
        BucketTable orders = releasedWithOldFile();
        long now = System.currentTimeMillis();
        orders.write(2, MERGE, oldFileRemovedAt(now), orders.newFile("compacted.parquet"));
        orders.checkpoint(4);

        orders.overwriteUnseen(2, MERGE, oldFileRemovedAt(now + 1));

        assertLeftUnclear(orders);
        assertThat(orders.livePaths()).containsExactly("compacted.parquet");
    }

    @Test
    void settingADeleteAsideBringsBackNoFileThatAnUpdateHasReplaced() throws IOException {
        BucketTable orders = releasedWithOldFile();
        long now = System.currentTimeMillis();
        orders.write(2, MERGE, oldFileRemovedAt(now), orders.newFile("first.parquet"));
        orders.checkpoint(4);
        orders.write(5, APPEND, removal("first.parquet"), orders.newFile("compacted.parquet"));

        orders.overwriteUnseen(2, MERGE, oldFileRemovedAt(now + 1));

        assertLeftUnclear(orders);
        assertThat(orders.livePaths()).containsExactly("compacted.parquet");
    }

    @Test
    void aCompactedLogFileIsNotExplainedByAWriteThatOnlyRemovesTheSameFile() {
        BucketTable orders = releasedWithOldFile();
        Location compacted = compact(orders, 2, 4, oldFileRemovedAt(1));

        orders.write(2, MERGE, oldFileRemovedAt(2));

        assertInvalid(orders.release(), compacted.fileName(), "write a checkpoint");
    }

    @Test
    void theOwnerHearsThatRowsStayIfALaterCommitHasBuiltOnAHiddenWrite() throws IOException {
        BucketTable orders = released();
        orders.write(1, APPEND, orders.newFile("first.parquet"));
        orders.checkpoint(3);
        orders.overwriteUnseen(1, APPEND, orders.newFile("a.parquet"), orders.newFile("b.parquet"));
        orders.write(4, APPEND, removal("a.parquet"), orders.newFile("compacted.parquet"));

        assertInvalid(orders.release(), "some of its rows stay", "SET_ASIDE");
        assertThat(ok(orders.setAside()).get("warnings").toString())
                .contains("some of its rows stay")
                .doesNotContain("so run its job again");
    }

    @Test
    void aBatchNumberThatACheckpointHasDroppedIsNoSignOfIt() throws IOException {
        BucketTable orders = register();
        orders.write(1, APPEND);
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.checkpoint(4);
        // Added afterwards, so that the checkpoint lacks it, as it would once it has expired.
        orders.write(1, object("txn", object("appId", "stream", "version", 5, "lastUpdated", 1)));

        orders.write(2, APPEND, orders.newFile("second.parquet"));

        ok(orders.release());
        assertThat(orders.livePaths()).containsExactly("second.parquet");
    }

    @Test
    void aDeleteWhoseTombstoneHasExpiredIsNotSaidToBeUndone() throws IOException {
        BucketTable orders = releasedWithOldFile();
        orders.write(2, MERGE, oldFileRemovedAt(1));
        orders.checkpointAndClean(2);

        assertLeftUnclear(orders);
        assertThat(orders.livePaths()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "true, true, 4, false",
        "true, false, 4, false",
        "false, true, 4, false",
        "true, true, 2, false",
        "true, true, 2, true"
    })
    void itStaysInTheTableIfACheckpointHasIt(boolean adds, boolean removes, long checkpoint, boolean cleans)
            throws IOException {
        BucketTable orders = releasedWithOldFile();
        orders.write(2, adds ? orders.newFile("first.parquet") : MERGE, removes ? REMOVE_OLD : APPEND);
        if (cleans) {
            orders.checkpointAndClean(checkpoint);
        } else {
            orders.checkpoint(checkpoint);
        }

        orders.overwriteUnseen(2, APPEND, orders.newFile("second.parquet"));

        List<String> seen = assertLeftAsReadersSeeIt(orders);
        assertThat(orders.liveFiles()).isEqualTo(seen.size());
    }

    @Test
    void anOldCommitThatBreaksTheProtocolDoesNotHideIt() throws IOException {
        BucketTable orders = register();
        JsonNode batch = object("txn", object("appId", "stream", "version", 1));
        orders.write(1, orders.newFile("old.parquet"), batch, batch);
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.checkpoint(4);

        orders.overwriteUnseen(2, APPEND, orders.newFile("second.parquet"));

        assertThat(assertLeftAsReadersSeeIt(orders)).containsExactly("first.parquet");
    }

    @Test
    void aCheckpointThatCannotBeReadIsNotDeleted() {
        BucketTable orders = released();
        orders.store().put(orders.checkpointFile(3), Content.of("damaged"));

        orders.write(1, APPEND, orders.newFile());

        assertInvalid(orders.release(), "cannot be read", "the latest one is damaged");
        assertThat(orders.store().stat(orders.checkpointFile(3))).isPresent();
    }

    @Test
    void aDeleteStaysAlthoughTheSecondWriteRemovesTheSameFile() throws IOException {
        BucketTable orders = releasedWithOldFile();
        orders.write(2, MERGE, REMOVE_OLD);
        orders.checkpoint(4);

        orders.overwriteUnseen(2, MERGE, REMOVE_OLD, orders.newFile("second.parquet"));

        assertThat(assertLeftAsReadersSeeIt(orders)).isEmpty();
    }

    static Stream<Arguments> headerChanges() {
        ObjectNode renamed = LogActions.metaData(Columns.standard(), object());
        String schema = renamed.at("/metaData/schemaString").asText().replace("\"id\"", "\"renamed\"");
        renamed.withObjectProperty("metaData").put("schemaString", schema);
        List<String> vectors = List.of("deletionVectors");
        return Stream.of(
                Arguments.of(renamed, "renamed"),
                Arguments.of(LogActions.metaData(Columns.standard(), object("team", "billing")), "billing"),
                Arguments.of(LogActions.protocol(vectors, vectors), "deletionVectors"));
    }

    @ParameterizedTest
    @MethodSource("headerChanges")
    void itsMetadataAndProtocolStayIfNoSealHasReplacedThem(ObjectNode change, String sign) throws IOException {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        orders.write(1, change);
        orders.write(2, APPEND, orders.newFile("later.parquet"));
        orders.checkpoint(2);

        orders.overwriteUnseen(1, APPEND);

        assertLeftUnclear(orders);
        assertThat(orders.actions(3).toString()).contains(sign);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeleteIsUndoneOnlyIfTheLogBeginsWithThatVeryDelete(boolean isSecond) throws IOException {
        BucketTable orders = adoptedWithOldFile();
        long now = System.currentTimeMillis();
        orders.write(2, MERGE, oldFileRemovedAt(now), isSecond ? orders.newFile("first.parquet") : APPEND);
        orders.checkpointAndClean(2);
        if (isSecond) {
            orders.overwriteUnseen(2, MERGE, oldFileRemovedAt(now + 1));
        }

        ok(orders.setAside());

        assertThat(orders.livePaths()).containsExactly(isSecond ? "first.parquet" : "old.parquet");
    }

    @Test
    void aWriteThatBeginsTheLogAndIsHiddenByALaterCheckpointIsNotTakenForTwo() throws IOException {
        BucketTable orders = releasedWithOldFile();
        orders.checkpoint(4);
        orders.write(2, MERGE, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.checkpointAndClean(2);

        ok(orders.release());

        assertThat(orders.livePaths()).containsExactly("first.parquet");
    }

    @Test
    void aCompactedLogFileIsDeletedOnlyIfTheCommitsHaveAllOfIt() {
        BucketTable orders = releasedWithOldFile();
        JsonNode old = LogActions.add("old.parquet", 4);
        JsonNode second = orders.newFile("second.parquet");
        Location before = compact(
                orders, 0, 1, orders.actions(0).get(0), orders.actions(0).get(1), old);
        Location without = compact(orders, 1, 3, old);
        Location with = compact(orders, 2, 3, second);
        Location other = compact(orders, 2, 4, REMOVE_OLD, orders.newFile("first.parquet"));
        orders.write(2, APPEND, second);

        assertInvalid(orders.keep(), other.fileName(), "write a checkpoint");
        orders.store().delete(other);
        ok(orders.release());

        assertThat(List.of(before, without, with))
                .filteredOn(file -> orders.store().stat(file).isPresent())
                .containsExactly(before);
    }

    @Test
    void aCheckpointStaysUntilEachOfTwoOverwrittenAdoptionsIsCompared() throws IOException {
        BucketTable orders = released();
        ok(orders.post("adopt"));
        ok(orders.release());
        orders.write(4, APPEND, orders.newFile("seen.parquet"));
        orders.checkpoint(6);
        orders.write(1, APPEND, orders.newFile("hidden.parquet"));

        ok(orders.release());
        assertThat(orders.livePaths()).containsExactly("seen.parquet");
        ok(orders.release());

        assertThat(orders.livePaths()).containsExactly("hidden.parquet", "seen.parquet");
    }

    @Test
    void aGapInTheLogIsNotTakenForAMissingTable() throws IOException {
        BucketTable orders = released();
        orders.write(4, APPEND);
        orders.write(5, APPEND);
        orders.checkpoint(5);
        orders.delete(4);

        orders.write(1, APPEND, orders.newFile());

        assertInvalid(orders.release(), TableLayout.padded(4) + ".json", "delete the commit of version 2");
        orders.delete(2);
        assertThat(ok(orders.release()).get("warnings").toString()).contains("The table may lack that write");
    }

    /** Adopted in versions 2 and 3, and released in version 4. */
    private BucketTable releasedWithDomain() {
        BucketTable orders = register();
        orders.write(1, domain("first", false));
        ok(orders.post("adopt"));
        ok(orders.release());
        return orders;
    }

    private static ObjectNode domain(String configuration, boolean isRemoved) {
        return object(
                "domainMetadata", object("domain", "app.state", "configuration", configuration, "removed", isRemoved));
    }

    /** Returns the live files. */
    private static List<String> assertLeftAsReadersSeeIt(BucketTable orders) {
        List<String> seen = orders.livePaths();
        assertInvalid(orders.keep(), "readers still see in a checkpoint", "SET_ASIDE");
        assertThat(ok(orders.setAside()).get("warnings").toString()).contains("run its job again", "never compared");
        assertThat(orders.livePaths()).isEqualTo(seen);
        return seen;
    }

    private static void assertHasRows(BucketTable orders, String file) {
        assertThat(orders.store().read(orders.store().root().child(file))).hasContent("rows");
    }

    private static void assertLeftUnclear(BucketTable orders) {
        assertInvalid(orders.keep(), "does not show whether", "SET_ASIDE");
        assertThat(ok(orders.setAside()).get("warnings").toString()).contains("check whether they have that write");
    }

    private static JsonNode oldFileRemovedAt(long time) {
        ObjectNode action = removal("old.parquet");
        action.withObjectProperty("remove").put("deletionTimestamp", time);
        return action;
    }

    private static Location compact(BucketTable orders, long from, long to, JsonNode first, JsonNode... rest) {
        Location file = TableLayout.logFolder(orders.store().root())
                .child(TableLayout.padded(from) + "." + TableLayout.padded(to) + ".compacted.json");
        orders.store().put(file, Content.of(LogActions.lines(first, List.of(rest))));
        return file;
    }
}
