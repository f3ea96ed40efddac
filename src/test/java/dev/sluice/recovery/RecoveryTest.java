package dev.sluice.recovery;

import static dev.sluice.recovery.Recoveries.assertAhead;
import static dev.sluice.recovery.Recoveries.displace;
import static dev.sluice.recovery.Recoveries.entries;
import static dev.sluice.recovery.Recoveries.recover;
import static dev.sluice.recovery.Recoveries.send;
import static dev.sluice.recovery.Recoveries.unpublish;
import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.Updates.backfilled;
import static dev.sluice.testing.Updates.removeProperties;
import static dev.sluice.testing.Updates.setColumns;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setDomain;
import static dev.sluice.testing.Updates.setPartitionColumns;
import static dev.sluice.testing.Updates.setProperties;
import static dev.sluice.testing.Updates.setProtocol;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.catalog.Batches;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.log.write.CheckpointWriter;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.testing.Api;
import dev.sluice.testing.Backup;
import dev.sluice.testing.Json;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rolling active tables forward. */
@QuarkusTest
class RecoveryTest {
    private static final String FORMATS = "delta.universalFormat.enabledFormats";

    private final Api api = Api.local();
    private TestSchema schema;
    private ManagedTable table;
    private Backup atCreation;

    @Inject
    StorageAhead ahead;

    @Inject
    CheckpointWriter checkpoints;

    @Inject
    ObjectStores stores;

    @BeforeEach
    void createTable() {
        schema = api.newSchema();
        table = schema.stage("t")
                .withWriterFeatures("domainMetadata", "clustering")
                .withProperty("first", "1")
                .create();
        atCreation = Backup.of(table.id());
    }

    static JsonNode widerColumns() {
        return struct(field("id", "long"), field("region", "string"), field("day", "date"));
    }

    @Test
    void theCatalogEndsAsItWasBeforeTheRestore() throws IOException {
        ObjectNode before = changeEverything();
        Map<Path, String> files = logFiles();
        atCreation.restore();

        JsonNode entry = recover(table);

        assertThat(entry)
                .isEqualTo(object("table-id", table.id(), "catalog", schema.catalog(), "schema", "sales", "name", "t")
                        .put("from-version", 0)
                        .put("to-version", 4)
                        .set("discarded-commits", array()));
        assertThat(described()).isEqualTo(before);
        assertThat(logFiles()).isEqualTo(files);
        assertThat(ok(send("table-id", table.id())).get("recovered")).isEmpty();
        table.commit();
    }

    @Test
    void whatWasGivenToTheCatalogAloneSurvives() {
        ok(table.update(Updates.setProperties("team", "web"), Updates.setComment("Kept")));
        Backup backup = Backup.of(table.id());
        table.commit(Updates.setColumns(widerColumns()), Updates.removeProperties("first"))
                .publish();
        backup.restore();

        recover(table);

        assertThat(table.metadata().get("columns")).isEqualTo(widerColumns());
        assertThat(table.metadata().get("properties").has("first")).isFalse();
        assertThat(table.property("team")).isEqualTo("web");
        assertThat(table.metadata().get("comment").asText()).isEqualTo("Kept");
    }

    @Test
    void aForgottenDropAndRestoreLeavesNoMarkThatWouldStopAPurge() {
        Path mark = Path.of(URI.create(table.location())).resolveSibling("_sluice_revision");
        table.delete().then().statusCode(204);
        ok(api.sluice().post("/dropped-tables/" + table.id() + "/restore"));
        assertThat(mark).hasContent("3");
        atCreation.restore();

        ok(send("table-id", table.id()));

        assertThat(mark).hasContent("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "json"})
    void aCheckpointStandsInForCommitsThatWereCleanedUp(String format) throws IOException {
        ObjectNode before = changeEverything();
        writeCheckpoint(4, format);
        for (int version = 0; version < 4; version++) {
            Files.delete(table.log().published(version));
        }
        atCreation.restore();

        recover(table);

        ObjectNode after = described();
        assertThat(table.property("delta.lastUpdateVersion")).isEqualTo("4");
        List.of(before, after)
                .forEach(load -> load.withObject("/metadata")
                        .remove(List.of("last-commit-version", "last-commit-timestamp-ms"))
                        .withObjectProperty("properties")
                        .remove(List.of("delta.lastUpdateVersion", "delta.lastCommitTimestamp")));
        assertThat(after).isEqualTo(before);
    }

    @Test
    void partitioningComesFromTheLog() {
        ManagedTable plain = schema.managedTable("plain");
        Backup backup = Backup.of(plain.id());
        plain.commit(setPartitionColumns("region")).publish();
        backup.restore();

        recover(plain);

        assertThat(plain.metadata().get("partition-columns")).isEqualTo(array("region"));
    }

    @Test
    void whatTheCatalogAloneWasToldSurvivesDataCommits() throws IOException {
        ok(table.update(setProperties("catalog-only", "yes")));
        Backup backup = Backup.of(table.id());
        table.commit().publish();
        table.commit().publish();
        writeCheckpoint(2, "parquet");
        backup.restore();

        recover(table);

        assertThat(table.property("catalog-only")).isEqualTo("yes");
        assertThat(table.latestVersion()).isEqualTo(2);
    }

    @Test
    void noEtagFromBeforeTheRestoreComesRoundAgain() {
        List<String> etags = new ArrayList<>(List.of(table.etag()));
        for (int change = 0; change < 3; change++) {
            table.commit(setComment("Change " + change)).publish();
            etags.add(table.etag());
        }
        atCreation.restore();

        recover(table);
        assertThat(table.etag()).isNotIn(etags);
        table.commit(setComment("Later"));
        assertThat(table.etag()).isNotIn(etags);
    }

    @Test
    void publishedFilesWinOverRatifiedOnesAndTheirMetadata() throws IOException {
        Proposal kept = table.commit();
        Proposal published = table.propose();
        Proposal loser = table.commit(setProperties("lost", "yes"), setColumns(widerColumns()));
        Proposal onTopOfLoser = table.commit();
        unpublish(table, List.of(kept, loser, onTopOfLoser));
        kept.publish();
        published.publish();

        JsonNode entry = recover(table);

        assertThat(entry.get("from-version").asLong()).isEqualTo(3);
        assertThat(entry.get("to-version").asLong()).isEqualTo(2);
        assertThat(entry.get("discarded-commits").findValuesAsText("file-name"))
                .containsExactly(loser.fileName(), onTopOfLoser.fileName());
        assertThat(table.property("lost")).isNull();
        assertThat(table.metadata().at("/columns/fields")).hasSize(2);
        assertThat(loser.file()).exists();
        assertRefused(loser.send(), 409, "CommitVersionConflictException");
        ok(table.proposeVersion(3).send());
    }

    @Test
    void commitsThatOnlyAwaitPublishingAreLeftAlone() throws IOException {
        unpublish(table, List.of(table.commit(), table.commit()));
        String etag = table.etag();

        JsonNode reply = ok(send("table-id", table.id()));

        assertThat(reply.get("recovered")).isEmpty();
        assertThat(reply.get("failed")).isEmpty();
        assertThat(table.latestVersion()).isEqualTo(2);
        assertThat(table.etag()).isEqualTo(etag);
    }

    @Test
    void aUniformTableStaysWritable() throws IOException {
        StagedTable staged = schema.stage("iceberg").withProperty(FORMATS, "iceberg");
        staged.request().set("uniform", uniform(staged.location(), 0, null));
        ManagedTable iceberg = staged.create();
        Backup backup = Backup.of(iceberg.id());
        Proposal lost = iceberg.propose().withUniform(uniform(iceberg.location(), 1, 0));
        ok(lost.send());
        lost.publish();
        backup.restore();

        recover(iceberg);

        assertThat(ok(iceberg.load()).get("uniform")).isEqualTo(uniform(iceberg.location(), 0, null));
        Proposal rival = iceberg.propose();
        Proposal ratified = iceberg.propose().withUniform(uniform(iceberg.location(), 2, 0));
        ok(ratified.send());
        displace(rival, List.of(ratified));

        recover(iceberg);

        assertThat(ok(iceberg.load()).has("uniform"))
                .as("the pointer of a discarded commit")
                .isFalse();
        ok(iceberg.propose().withUniform(uniform(iceberg.location(), 3, null)).send());
    }

    @Test
    void aDryRunReportsTheSameAndChangesNothing() {
        table.commit().publish();
        atCreation.restore();

        JsonNode byField = ok(send("table-id", table.id(), "dry-run", true));
        for (String query : List.of("?dry-run=true", "?dry-run=")) {
            assertThat(ok(api.sluice().body(object("table-id", table.id())).post("/recover" + query)))
                    .isEqualTo(byField);
        }

        assertThat(api.sluice()
                        .body(object("table-id", table.id()))
                        .post("/recover?dry-run")
                        .asString())
                .contains("where name=value belongs");

        assertThat(byField.get("dry-run").asBoolean()).isTrue();
        assertThat(Backup.of(table.id())).isEqualTo(atCreation);
        assertThat(byField.get("recovered")).containsExactly(recover(table));
    }

    @Test
    void oneTableIsNamedInAnyOfThreeWays() {
        ManagedTable other = schema.managedTable("other");
        Backup otherAtCreation = Backup.of(other.id());
        other.commit().publish();
        otherAtCreation.restore();
        table.commit().publish();

        for (Object[] naming :
                List.of(new Object[] {"table-id", table.id()}, new Object[] {"table", table.fullName()}, new Object[] {
                    "catalog", schema.catalog(), "schema", "sales", "name", "T"
                })) {
            atCreation.restore();
            assertThat(ok(send(naming)).get("recovered").findValuesAsText("table-id"))
                    .containsExactly(table.id());
        }
        assertThat(other.latestVersion()).isZero();
    }

    @Test
    void withoutABodyEveryTableIsCoveredAndAForeignLogStopsNoOther() throws IOException {
        Map<ManagedTable, Backup> backups = new HashMap<>();
        for (int count = 0; count <= Batches.SIZE; count++) {
            ManagedTable one = schema.managedTable("t" + count);
            backups.put(one, Backup.of(one.id()));
            one.commit().publish();
        }
        backups.values().forEach(Backup::restore);
        ManagedTable stranger = backups.keySet().iterator().next();
        for (int version = 0; version <= 1; version++) {
            Files.copy(
                    stranger.log().published(version),
                    table.log().published(version),
                    StandardCopyOption.REPLACE_EXISTING);
        }

        JsonNode reply = ok(api.sluice().post("/recover"));

        assertThat(backups.keySet()).allMatch(one -> one.latestVersion() == 1);
        assertThat(entries(reply, "failed", table.id()))
                .singleElement()
                .asString()
                .contains("not this table's", stranger.id());
        assertThat(table.latestVersion()).isZero();
        assertThat(ahead.isMarked(UUID.fromString(table.id()))).isTrue();
        assertThat(reply.get("notes").toString()).contains("Drops, revocations", "undone");
    }

    @Test
    void aFileThatIsNoCommitIsReportedAndTheMarkGoesWithIt() throws IOException {
        Path junk = Files.writeString(table.log().published(1), "{}\n");
        assertAhead(table.propose().send());

        assertThat(ok(send("table-id", table.id())).at("/failed/0/reason").asText())
                .contains(junk.getFileName().toString(), "no in-commit timestamp");

        Files.delete(junk);
        assertAhead(table.propose().send());
        assertThat(recover(table).get("to-version").asLong()).isZero();
        table.commit();
    }

    @Test
    void aLogWithAGapOrNoLogAtAllIsAFailure() throws IOException {
        table.commit().publish();
        table.commit().publish();
        atCreation.restore();

        Files.delete(table.log().published(1));
        assertThat(ok(send("table-id", table.id())).at("/failed/0/reason").asText())
                .contains("cannot be read");

        Files.delete(table.log().published(0));
        Files.delete(table.log().published(2));
        assertThat(ok(send("table-id", table.id())).at("/failed/0/reason").asText())
                .contains("no version 0");
        assertThat(table.latestVersion()).isZero();
    }

    @Test
    void aRequestThatIsNotUnderstoodChangesNothing() {
        table.commit().publish();
        atCreation.restore();
        ObjectNode entry = object("table-id", UUID.randomUUID(), "catalog", "c", "schema", "s", "name", "n");

        assertInvalid(send("dry_run", true), "dry_run", "unknown");
        assertInvalid(send("dry-run", "yes"), "dry-run");
        assertInvalid(api.sluice().post("/recover?dryrun=true"), "dryrun");
        assertInvalid(api.sluice().post("/recover?dry-run=yes"), "dry-run");
        assertInvalid(send("name", "t"), "catalog");
        assertInvalid(send("table", "t"), "catalog.schema.table");
        assertInvalid(send("table", table.fullName(), "table-id", table.id()), "one way");
        assertInvalid(send("storage-roots", array("relative")), "storage-roots[0]");
        assertInvalid(send("register", array(entry, entry)), "register[1]", "repeats");
        assertInvalid(send("register", array(entry.put("dry-run", true))), "dry-run", "unknown");
        assertRefused(send("table-id", UUID.randomUUID()), 404, "NoSuchTableException");
        assertRefused(send("table", schema.fullName() + ".absent"), 404, "NoSuchTableException");

        assertThat(table.latestVersion()).isZero();
    }

    /** Four published commits, one with a feature that Delta Kernel lacks. Returns the table as it then loads. */
    private ObjectNode changeEverything() {
        table.commit(
                        setColumns(widerColumns()),
                        setComment("Orders"),
                        setProperties("second", "2"),
                        removeProperties("first"))
                .publish();
        table.commit(setDomain("delta.clustering", object("clusteringColumns", array(array("day")))))
                .publish();
        table.commit(
                        setProtocol(table.protocolWith("rowTracking", "aFeatureOfTheFuture")),
                        setDomain("delta.rowTracking", object("rowIdHighWaterMark", 10)))
                .publish();
        table.commit(setDomain("delta.rowTracking", object("rowIdHighWaterMark", 41)))
                .publish();
        ok(table.update(backfilled(4)));
        assertThat(table.property("delta.rowTracking.rowIdHighWaterMark")).isEqualTo("41");
        return described();
    }

    private ObjectNode described() {
        ObjectNode load = (ObjectNode) ok(table.load());
        load.withObject("/metadata").remove(List.of("etag", "updated-time"));
        return load;
    }

    private Map<Path, String> logFiles() throws IOException {
        Map<Path, String> contents = new HashMap<>();
        try (Stream<Path> files = Files.walk(table.log().published(0).getParent())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, Files.readString(file));
            }
        }
        return contents;
    }

    private void writeCheckpoint(long version, String format) throws IOException {
        Map<String, ObjectNode> inForce = new HashMap<>();
        for (long earlier = 0; earlier <= version; earlier++) {
            for (String line : Files.readAllLines(table.log().published(earlier))) {
                ObjectNode action = (ObjectNode) Json.parse(line);
                inForce.put(
                        action.fieldNames().next()
                                + action.at("/domainMetadata/domain").asText(),
                        action);
            }
        }
        inForce.remove("commitInfo");
        Location location = Location.parse(table.location());
        Location file = TableLayout.logFolder(location)
                .child("%020d.checkpoint.%s.%s".formatted(version, UUID.randomUUID(), format));
        ObjectStore store = stores.open(location);
        if (format.equals("parquet")) {
            checkpoints.write(store, file, inForce.values().iterator());
        } else {
            JsonNode first = object("checkpointMetadata", object("version", version));
            store.put(file, Content.of(LogActions.lines(first, List.copyOf(inForce.values()))));
        }
    }

    private static ObjectNode uniform(String table, int version, Integer base) {
        ObjectNode pointer = object("metadata-location", table + "/metadata/" + version + ".metadata.json")
                .put("converted-delta-version", version)
                .put("converted-delta-timestamp", 1_800_000_000_000L)
                .put("base-converted-delta-version", base);
        return object("iceberg", pointer.removeNulls());
    }
}
